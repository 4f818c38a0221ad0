"""Study mode: the light one bounce at a time, surface normals, and the numbers of any bounce."""
