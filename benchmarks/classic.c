/* The baseline: a classic mirror tracer. One thread, a grid of unit cells, and a minimum hit distance. It leaks. */
#include <math.h>

#define NEAREST 1e-9

/* Each row of `edges` is a start and a run, and each of `rays` a start and a direction. Returns the legs written. */
long trace(const double (*edges)[4], const int *cell_starts, const int *cell_edges, int side,
           const double (*rays)[4], int ray_count, int legs_a_ray, double (*legs)[4]) {
    long written = 0;
    for (int ray = 0; ray < ray_count; ray++) {
        double x = rays[ray][0], y = rays[ray][1], dx = rays[ray][2], dy = rays[ray][3];
        for (int leg = 0; leg < legs_a_ray; leg++) {
            int column = x < side ? (int)x : side - 1, row = y < side ? (int)y : side - 1;
            double across = fabs(1 / dx), up = fabs(1 / dy), distance = INFINITY;
            double next_column = (dx > 0 ? column + 1 - x : x - column) * across;
            double next_row = (dy > 0 ? row + 1 - y : y - row) * up;
            const double *struck = 0;
            do {
                const int *cell = cell_starts + row * side + column;
                for (int slot = cell[0]; slot < cell[1]; slot++) {
                    const double *edge = edges[cell_edges[slot]];
                    double to_x = edge[0] - x, to_y = edge[1] - y, scale = 1 / (dx * edge[3] - dy * edge[2]);
                    double far = (to_x * edge[3] - to_y * edge[2]) * scale, share = (to_x * dy - to_y * dx) * scale;
                    if ((far > NEAREST) & (far < distance) & (share >= 0) & (share <= 1)) distance = far, struck = edge;
                }
                if (distance <= next_column && distance <= next_row) break;
                if (next_column < next_row) column += dx > 0 ? 1 : -1, next_column += across;
                else row += dy > 0 ? 1 : -1, next_row += up;
            } while ((unsigned)column < (unsigned)side && (unsigned)row < (unsigned)side);
            if (!struck) break;
            legs[written][0] = x, legs[written][1] = y;
            x += distance * dx, y += distance * dy;
            legs[written][2] = x, legs[written][3] = y, written++;
            double into = 2 * (dy * struck[2] - dx * struck[3]) / (struck[2] * struck[2] + struck[3] * struck[3]);
            dx += into * struck[3], dy -= into * struck[2];
        }
    }
    return written;
}
