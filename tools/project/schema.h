/* The components that a project can use, as their compiled definitions describe them. */
#pragma once

#include "formats/schema.h"
#include "tools/base/object_file.h"
#include "tools/base/report.h"

typedef struct {
    char *name;   /* in scene files */
    char *symbol; /* of its gbx_component_type */
    char *file;   /* that defines it */
    bool built_in;
    guint32 size;
    GArray *properties; /* gbx_schema_property */
    guint8 *defaults;
    guint32 roots; /* a bit for each gbx_root; zero for all */
    GStrv need_names;
    GPtrArray *needs; /* their gbx_component_schema, after gbx_schema_check_needs */
} gbx_component_schema;

typedef struct {
    GPtrArray *components;
} gbx_schema;

gbx_schema *gbx_schema_new(void);
void gbx_schema_free(gbx_schema *schema);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gbx_schema, gbx_schema_free)

void gbx_schema_add(gbx_schema *schema, const gbx_object_file *object, bool built_in,
                    gbx_report *report);

/** Once every object is added: reports each `.needs` that names no component. */
void gbx_schema_check_needs(const gbx_schema *schema, gbx_report *report);

/** In any letter case. A project's component hides a built-in one of the same name. */
const gbx_component_schema *gbx_schema_find(const gbx_schema *schema, const char *name);
GStrv gbx_schema_names(const gbx_schema *schema);

/** By its name or its former one. */
const gbx_schema_property *gbx_component_property(const gbx_component_schema *component,
                                                  const char *name);
GStrv gbx_component_property_names(const gbx_component_schema *component);

/** An enum's names, in the order of their values. */
GStrv gbx_property_choices(const gbx_schema_property *property);

/** The component's struct with every default in place. */
guint8 *gbx_component_defaults(const gbx_component_schema *component);
