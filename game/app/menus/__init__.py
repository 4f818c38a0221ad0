"""The screens outside a level: title, loading, chapter map, chapter end and settings."""
