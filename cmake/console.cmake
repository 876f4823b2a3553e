# The console's side: the runtime library, the boot ROM, and the files that building a game needs.
# CMake has one compiler a project, so these are custom commands.

find_program(CROSS_GCC NAMES mipsel-none-elf-gcc mipsel-linux-gnu-gcc REQUIRED)
string(REGEX REPLACE "gcc$" "" CROSS_PREFIX ${CROSS_GCC})
set(CONSOLE_FLAGS ${CMAKE_SOURCE_DIR}/runtime/console.flags)

# Compiles sources, relative to the root, and appends their objects to the list `objects`.
function(console_objects objects)
  foreach(source ${ARGN})
    string(REPLACE "/" "-" name ${source})
    set(object ${CMAKE_BINARY_DIR}/console/${name}.o)
    set(extra "")
    if(source MATCHES "compiler_")
      # GCC would turn the loops of memcpy and memset into calls to themselves.
      set(extra -fno-tree-loop-distribute-patterns)
    endif()
    add_custom_command(OUTPUT ${object}
      COMMAND ${CROSS_GCC} @${CONSOLE_FLAGS} ${GREYBOX_WARNINGS} ${extra}
              -I${CMAKE_SOURCE_DIR} -I${CMAKE_SOURCE_DIR}/include
              -ffile-prefix-map=${CMAKE_SOURCE_DIR}/= -fdebug-prefix-map=${CMAKE_BINARY_DIR}=.
              -MMD -MF ${object}.d -c ${CMAKE_SOURCE_DIR}/${source} -o ${object}
      DEPENDS ${source} ${CONSOLE_FLAGS}
      DEPFILE ${object}.d
      COMMENT "Compiling ${source} for the console"
      VERBATIM)
    list(APPEND ${objects} ${object})
  endforeach()
  set(${objects} ${${objects}} PARENT_SCOPE)
endfunction()

function(link_rom rom)
  set(layout ${CMAKE_SOURCE_DIR}/bootrom/rom.ld)
  cmake_path(GET rom STEM name)
  set(elf ${CMAKE_BINARY_DIR}/console/${name}.elf)
  add_custom_command(OUTPUT ${rom}
    COMMAND ${CROSS_GCC} @${CONSOLE_FLAGS} -nostdlib -static -no-pie -Wl,--build-id=none
            -T ${layout} ${ARGN} -o ${elf}
    COMMAND ${CROSS_PREFIX}objcopy -O binary -j .rom ${elf} ${rom}
    DEPENDS ${ARGN} ${layout}
    VERBATIM)
endfunction()

function(copy_data source target)
  add_custom_command(OUTPUT ${GREYBOX_DATA}/${target}
    COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_SOURCE_DIR}/${source} ${GREYBOX_DATA}/${target}
    DEPENDS ${source}
    COMMENT "Copying ${source}"
    VERBATIM)
  set(DATA_FILES ${DATA_FILES} ${GREYBOX_DATA}/${target} PARENT_SCOPE)
endfunction()

file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/console ${GREYBOX_DATA})

file(GLOB_RECURSE RUNTIME_SOURCES CONFIGURE_DEPENDS RELATIVE ${CMAKE_SOURCE_DIR} runtime/*.[cS])
list(FILTER RUNTIME_SOURCES EXCLUDE REGEX "_portable\\.c$")
console_objects(RUNTIME_OBJECTS ${RUNTIME_SOURCES})
add_custom_command(OUTPUT ${GREYBOX_DATA}/libgreybox.a
  COMMAND ${CMAKE_COMMAND} -E rm -f ${GREYBOX_DATA}/libgreybox.a
  COMMAND ${CROSS_PREFIX}ar rcsD ${GREYBOX_DATA}/libgreybox.a ${RUNTIME_OBJECTS}
  DEPENDS ${RUNTIME_OBJECTS}
  VERBATIM)

file(GLOB ROM_SOURCES CONFIGURE_DEPENDS RELATIVE ${CMAKE_SOURCE_DIR} bootrom/*.c bootrom/*.S)
console_objects(ROM_OBJECTS ${ROM_SOURCES})
link_rom(${GREYBOX_DATA}/bootrom.bin ${ROM_OBJECTS})

# Each of these adds its own rom_before_boot to the boot ROM.
if(GREYBOX_TESTS)
  file(GLOB TEST_ROM_SOURCES CONFIGURE_DEPENDS RELATIVE ${CMAKE_SOURCE_DIR} tests/console/roms/*.c)
  foreach(source ${TEST_ROM_SOURCES})
    cmake_path(GET source STEM name)
    set(TEST_ROM_OBJECTS ${ROM_OBJECTS})
    console_objects(TEST_ROM_OBJECTS ${source})
    link_rom(${CMAKE_BINARY_DIR}/console/${name}.rom ${TEST_ROM_OBJECTS})
    list(APPEND TEST_ROMS ${CMAKE_BINARY_DIR}/console/${name}.rom)
  endforeach()
endif()

copy_data(runtime/console.flags console.flags)
copy_data(runtime/console.ld console.ld)
copy_data(tools/build/scene.schema.json scene.schema.json)
file(GLOB_RECURSE HEADERS CONFIGURE_DEPENDS RELATIVE ${CMAKE_SOURCE_DIR}
     include/greybox/*.h formats/*.h runtime/*.h)
foreach(header ${HEADERS})
  string(REGEX REPLACE "^include/" "" target ${header})
  copy_data(${header} include/${target})
endforeach()
file(GLOB TEMPLATE_FILES CONFIGURE_DEPENDS LIST_DIRECTORIES false RELATIVE ${CMAKE_SOURCE_DIR}
     templates/*/*.json templates/*/scenes/* templates/*/prefabs/* templates/*/scripts/*
     templates/*/assets/*)
foreach(file ${TEMPLATE_FILES})
  copy_data(${file} ${file})
endforeach()

# What every export holds. It is made anew, so that no removed source stays in it.
file(GLOB EXPORT_FILES CONFIGURE_DEPENDS RELATIVE ${CMAKE_SOURCE_DIR}
     runtime/console.* docs/*.* tools/disc/sector.* tools/disc/volume.* tools/disc/standalone/*.c)
list(APPEND EXPORT_FILES ${RUNTIME_SOURCES} ${HEADERS} LICENSE README.md)
set(EXPORT_TOP_FILES tools/build/export/Makefile tools/build/export/executable.S)
add_custom_command(OUTPUT ${GREYBOX_DATA}/export/Makefile
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${GREYBOX_DATA}/export
  COMMAND ${CMAKE_COMMAND} -E make_directory ${GREYBOX_DATA}/export
  COMMAND cp --parents ${EXPORT_FILES} ${GREYBOX_DATA}/export
  COMMAND ${CMAKE_COMMAND} -E copy ${EXPORT_TOP_FILES} ${GREYBOX_DATA}/export
  DEPENDS ${EXPORT_FILES} ${EXPORT_TOP_FILES}
  WORKING_DIRECTORY ${CMAKE_SOURCE_DIR}
  COMMENT "Gathering the files of an export"
  VERBATIM)
list(APPEND DATA_FILES ${GREYBOX_DATA}/export/Makefile)

add_custom_target(console ALL
  DEPENDS ${GREYBOX_DATA}/libgreybox.a ${GREYBOX_DATA}/bootrom.bin ${DATA_FILES} ${TEST_ROMS})
