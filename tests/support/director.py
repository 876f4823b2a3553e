"""A scene script whose hooks a test writes in a few lines of C."""


def direct(project, before="", **hooks):
    """Defines the component Director. In each hook, `t` is gbx_ticks()."""
    bodies = "".join(f"static void on_{name}(Director *director, gbx_actor self)\n"
                     f"{{ int t = (int)gbx_ticks(); (void)t; {body} }}\n"
                     for name, body in hooks.items())
    members = ", ".join(f".{name} = on_{name}" for name in hooks)
    project.script("director", f"#include <assets.h>\n#include <greybox/greybox.h>\n{before}\n"
                               "#define Director_FIELDS(PROP, STATE)\nGBX_COMPONENT(Director);\n"
                               f"{bodies}GBX_DEFINE(Director, {members});\n")
