# The editor. Its document and preview need no GTK, so they are built and tested anywhere.

file(GLOB EDITING_SOURCES CONFIGURE_DEPENDS tools/editor/document/*.c tools/editor/preview/*.c)
add_library(greybox-editing STATIC ${EDITING_SOURCES})
target_link_libraries(greybox-editing PUBLIC greybox-tools)
