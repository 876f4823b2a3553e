/* `materials`, in a scene, an actor or an override: changes to a model's materials, by name. */
#pragma once

#include "tools/import/model.h"
#include "tools/project/project.h"
#include "tools/project/reader.h"

typedef struct {
    const gbx_json *json; /* its key is the material's name, or "*" */
    const char *file;
    guint32 given;             /* a bit for each key that it has */
    gbx_model_material values; /* of those keys, but for the texture */
    char *texture;             /* its path in the project, or NULL for none */
} gbx_material_change;

GPtrArray *gbx_material_changes_new(void);

/** Appends a gbx_material_change for each member of `json`, which must outlive them. */
void gbx_read_material_changes(const gbx_reader *reader, const gbx_project *project,
                               const gbx_json *json, GPtrArray *changes);

bool gbx_material_change_fits(const gbx_material_change *change, const gbx_source_model *model,
                              const gbx_model_material *material);

/** The model gains the change's texture, if it has not got it yet. */
gbx_model_material gbx_changed_material(const gbx_project *project, gbx_source_model *model,
                                        gbx_model_material material,
                                        const gbx_material_change *change, gbx_report *report);

/** Adds all that the change does to a cache's key. */
void gbx_material_change_describe(const gbx_material_change *change, GString *key);
