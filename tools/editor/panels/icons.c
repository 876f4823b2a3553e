/* Actors' icons, for the Hierarchy and the Scene view. */
#include "tools/editor/panels/panels.h"

void gbx_use_color(cairo_t *cairo, guint32 color, double alpha)
{
    cairo_set_source_rgba(cairo, (color >> 16 & 255) / 255.0, (color >> 8 & 255) / 255.0,
                          (color & 255) / 255.0, alpha);
}

/* A drawing is a list of letters, each with its numbers: Move and Line to a point, or a Circle at
 * one, with a radius. */
#define CUBE "M0 -7 L6 -4 L6 4 L0 7 L-6 4 L-6 -4 L0 -7 M-6 -4 L0 -1 L6 -4 M0 -1 L0 7"
static const struct {
    guint32 color;
    const char *drawing;
} icons[] = {
    [GBX_ICON_NONE] = {0, ""},
    [GBX_ICON_EMPTY] = {0xA8ACB4, "M0 -6 L0 1 L6 5 M0 1 L-6 5"},
    [GBX_ICON_CAMERA] = {0xDDE2EA, "M-7 -4 L2 -4 L2 4 L-7 4 L-7 -4 M2 0 L7 -4 L7 4 L2 0"},
    [GBX_ICON_SUN] = {0xFFD870, "C0 0 3 M0 -7 L0 -5 M0 7 L0 5 M-7 0 L-5 0 M7 0 L5 0 M-5 -5 L-4 -4 "
                                "M5 5 L4 4 M-5 5 L-4 4 M5 -5 L4 -4"},
    [GBX_ICON_LAMP] = {0xFFD870, "C0 -2 4.5 M-2 2 L-2 5 L2 5 L2 2 M-1 7 L1 7"},
    [GBX_ICON_SOUND] = {0x80D8C0, "M-6 -2 L-3 -2 L1 -6 L1 6 L-3 2 L-6 2 L-6 -2 M4 -3 L6 0 L4 3"},
    [GBX_ICON_PARTICLES] = {0xF0A0D0, "C-3 3 2.5 C4 0 1.5 C-1 -4 1 C5 -6 0.5"},
    [GBX_ICON_MESH] = {0xB4BAC6, CUBE},
    [GBX_ICON_HUD] = {0xC0A0F8, "M-7 -5 L7 -5 L7 5 L-7 5 L-7 -5 M-4 -2 L1 -2 M2 2 L4 2"},
    [GBX_ICON_PREFAB] = {0x70B0FF, CUBE},
    [GBX_ICON_SCRIPT] = {0x98D880, "M-3 -4 L-7 0 L-3 4 M3 -4 L7 0 L3 4 M1 -5 L-1 5"},
    [GBX_ICON_SCENE] = {0xF0B070, "M-7 5 L-2 -3 L1 2 L3 -1 L7 5 L-7 5 C4 -5 1.5"},
};

void gbx_draw_icon(cairo_t *cairo, gbx_icon icon)
{
    cairo_new_path(cairo);
    for (char *at = (char *)icons[icon].drawing; *at; at += *at == ' ') {
        const char command = *at++;
        const double x = g_ascii_strtod(at, &at), y = g_ascii_strtod(at, &at);
        if (command != 'L') cairo_new_sub_path(cairo);
        if (command == 'C')
            cairo_arc(cairo, x, y, g_ascii_strtod(at, &at), 0, 2 * G_PI);
        else
            cairo_line_to(cairo, x, y);
    }
    gbx_use_color(cairo, icons[icon].color, 1);
    cairo_set_line_width(cairo, 1.3);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke(cairo);
}
