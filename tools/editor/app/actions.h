/* Everything that a menu, a button or a key can ask for, listed once. */
#pragma once

#include "tools/editor/app/editor.h"

typedef struct {
    const char *menu; /* that it starts; "" for a section; NULL to go on */
    const char *name, *label;
    const char *keys; /* the first is shown */
    void (*run)(gbx_editor *editor, int choice);
    int choice;
    bool (*is_enabled)(const gbx_editor *editor); /* NULL if it always is */
} gbx_action;

/** In the order of the menus, up to one with no name. */
extern const gbx_action gbx_actions[];
