# The editor. Its document and preview need no GTK, so they are built and tested anywhere.

file(GLOB EDITING_SOURCES CONFIGURE_DEPENDS tools/editor/document/*.c tools/editor/preview/*.c)
add_library(greybox-editing STATIC ${EDITING_SOURCES})
target_link_libraries(greybox-editing PUBLIC greybox-tools)

# The window is a program of its own, so that the command line never needs GTK.
pkg_check_modules(GTK IMPORTED_TARGET gtk4>=4.6 epoxy)
if(NOT GTK_FOUND)
  message(WARNING "GTK 4 or libepoxy is missing, so the editor is not built")
  return()
endif()
file(GLOB EDITOR_SOURCES CONFIGURE_DEPENDS tools/editor/app/*.c tools/editor/panels/*.c
  tools/editor/scene_view/*.c)
copy_data(tools/editor/app/editor.css editor.css)
add_executable(greybox-editor ${EDITOR_SOURCES} ${GREYBOX_DATA}/editor.css)
target_link_libraries(greybox-editor PRIVATE greybox-editing PkgConfig::GTK)
target_compile_definitions(greybox-editor PRIVATE GDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_6)
add_dependencies(greybox-editor greybox)
