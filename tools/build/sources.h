/* A project with its scripts compiled and its scenes read: where a build and a bake both start. */
#pragma once

#include "tools/project/inventory.h"
#include "tools/project/region.h"

typedef struct {
    gbx_project *project;
    GPtrArray *engine, *scripts; /* gbx_object_file */
    GPtrArray *symbols;
    gbx_schema *schema; /* NULL if the scenes could not be read, and then so is the inventory */
    gbx_inventory inventory;
} gbx_sources;

/** Those whose every file can go into a build, and then NULL. */
extern const char *const gbx_source_folders[];

/** Reports every problem. It returns true as long as there are scenes to check further. */
bool gbx_sources_load(gbx_sources *sources, const char *folder, gbx_disc_region region,
                      gbx_report *report);
void gbx_sources_clear(gbx_sources *sources);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(gbx_sources, gbx_sources_clear)

#define GBX_COMPILE_COMMANDS "compile_commands.json"

/** Copies a template, and adds what text editors need to complete its scripts and scenes. */
bool gbx_new_project(const char *folder, const char *template_name, GError **error);
