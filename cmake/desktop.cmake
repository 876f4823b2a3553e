# The desktop's side: the tools' library and its front ends, and the runtime's logic.

find_package(PkgConfig REQUIRED)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0>=2.72 gmodule-no-export-2.0)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET cglm stb imagequant freetype2 sdl2 soxr)
pkg_check_modules(ASSIMP REQUIRED IMPORTED_TARGET assimp)
pkg_check_modules(READERS REQUIRED IMPORTED_TARGET sndfile libinstpatch-1.0 zlib)
find_package(GIF REQUIRED)
find_library(MESHOPTIMIZER meshoptimizer REQUIRED)
# With both versions installed, the library must be the headers'.
find_path(EMBREE_HEADERS NAMES embree4/rtcore.h embree3/rtcore.h REQUIRED)
if(EXISTS ${EMBREE_HEADERS}/embree4/rtcore.h)
  find_library(EMBREE embree4 REQUIRED)
else()
  find_library(EMBREE embree3 REQUIRED)
endif()
find_path(LIBRETRO_HEADERS libretro.h PATH_SUFFIXES libretro-common REQUIRED)

add_library(greybox-common INTERFACE)
target_compile_options(greybox-common INTERFACE ${GREYBOX_WARNINGS})
target_include_directories(greybox-common INTERFACE ${CMAKE_SOURCE_DIR} ${CMAKE_SOURCE_DIR}/include)
target_compile_definitions(greybox-common INTERFACE GBX_VERSION="${PROJECT_VERSION}"
  GBX_LIBRARY_ARCHITECTURE="${CMAKE_LIBRARY_ARCHITECTURE}")

file(GLOB HOST_SOURCES CONFIGURE_DEPENDS runtime/*/*.c)
list(FILTER HOST_SOURCES EXCLUDE REGEX "/runtime/(psx|render|app)/[^/]*$|/compiler_[^/]*$")
list(FILTER HOST_SOURCES EXCLUDE REGEX "_drawing\\.c$")
file(GLOB PROTOCOL_SOURCES CONFIGURE_DEPENDS runtime/psx/*_protocol.c)
list(APPEND HOST_SOURCES ${PROTOCOL_SOURCES})
file(GLOB TOOL_SOURCES CONFIGURE_DEPENDS tools/*/*.c tools/cook/*/*.c tools/build/*/*.c)
list(FILTER TOOL_SOURCES EXCLUDE REGEX "/tools/cli/[^/]*$")

# The unit tests build both libraries again, with sanitizers.
function(add_greybox_libraries suffix)
  add_library(greybox-host${suffix} STATIC ${HOST_SOURCES})
  target_link_libraries(greybox-host${suffix} PUBLIC greybox-common)
  target_compile_options(greybox-host${suffix} PUBLIC -fno-strict-aliasing)

  add_library(greybox-tools${suffix} STATIC ${TOOL_SOURCES})
  target_include_directories(greybox-tools${suffix} SYSTEM PRIVATE ${LIBRETRO_HEADERS}
    ${EMBREE_HEADERS})
  target_link_libraries(greybox-tools${suffix}
    PUBLIC greybox-common PkgConfig::GLIB PkgConfig::LIBRARIES GIF::GIF ${MESHOPTIMIZER}
    ${EMBREE} m)
endfunction()
add_greybox_libraries("")

file(GLOB IMPORTER_SOURCES CONFIGURE_DEPENDS tools/import/child/*.c)
add_executable(greybox-import ${IMPORTER_SOURCES})
target_link_libraries(greybox-import PRIVATE greybox-tools PkgConfig::ASSIMP
  PkgConfig::READERS)
set_target_properties(greybox-import PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/libexec/greybox)

file(GLOB CLI_SOURCES CONFIGURE_DEPENDS tools/cli/*.c)
add_executable(greybox ${CLI_SOURCES})
target_link_libraries(greybox PRIVATE greybox-tools)
add_dependencies(greybox console greybox-import)

# Exports compile this themselves. It is here to be checked with the rest.
add_executable(make_disc tools/disc/standalone/make_disc.c tools/disc/sector.c tools/disc/volume.c)
target_include_directories(make_disc PRIVATE ${CMAKE_SOURCE_DIR})
target_compile_options(make_disc PRIVATE ${GREYBOX_WARNINGS})
