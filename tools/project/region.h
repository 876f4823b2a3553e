/* The consoles that a disc is made for. */
#pragma once

#include "tools/project/project.h"

typedef enum {
    GBX_REGION_AMERICA,
    GBX_REGION_EUROPE,
    GBX_REGION_JAPAN,
    GBX_REGION_COUNT,
    GBX_REGION_OF_PROJECT = GBX_REGION_COUNT, /* whichever its settings imply */
} gbx_disc_region;

/** As users type them, and then NULL. */
extern const char *const gbx_region_names[GBX_REGION_COUNT + 1];

/** The four letters that start a boot file's name. */
extern const char *const gbx_region_prefixes[GBX_REGION_COUNT];

/** As gbx_project_load, with the region's video standard and boot file. */
gbx_project *gbx_project_load_for(const char *folder, gbx_disc_region region, gbx_report *report);

/** Of a project that loaded with no problem. */
gbx_disc_region gbx_project_region(const gbx_project *project);
