# The fuzzer of our own parsers. Only clang has libFuzzer, so these are custom commands.

find_program(CLANG clang REQUIRED)
file(GLOB FUZZED_SOURCES CONFIGURE_DEPENDS RELATIVE ${CMAKE_SOURCE_DIR}
  tests/fuzz/*.c tools/base/*.c tools/import/*.c tools/project/*.c)
list(APPEND FUZZED_SOURCES tools/bake/bake_file.c tools/import/child/obj_text.c
  tools/import/child/obj_materials.c
  tools/player/input_file.c tools/player/replay_file.c runtime/core/arena.c runtime/core/bank.c
  runtime/core/fail_portable.c runtime/core/format.c runtime/storage/card_directory.c)
set(FUZZING -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/fuzz)

foreach(source ${FUZZED_SOURCES})
  string(REPLACE "/" "-" name ${source})
  set(object ${CMAKE_BINARY_DIR}/fuzz/${name}.o)
  add_custom_command(OUTPUT ${object}
    COMMAND ${CLANG} -std=gnu11 -gline-tables-only -w ${FUZZING}
            -I${CMAKE_SOURCE_DIR} -I${CMAKE_SOURCE_DIR}/include ${GLIB_CFLAGS} ${LIBRARIES_CFLAGS}
            -DGBX_LIBRARY_ARCHITECTURE="${CMAKE_LIBRARY_ARCHITECTURE}"
            -MMD -MF ${object}.d -c ${CMAKE_SOURCE_DIR}/${source} -o ${object}
    DEPENDS ${source}
    DEPFILE ${object}.d
    COMMENT "Compiling ${source} for the fuzzer"
    VERBATIM)
  list(APPEND FUZZED_OBJECTS ${object})
endforeach()

add_custom_command(OUTPUT ${CMAKE_BINARY_DIR}/fuzz-parsers
  COMMAND ${CLANG} ${FUZZING} ${FUZZED_OBJECTS} ${GLIB_LDFLAGS} ${LIBRARIES_LDFLAGS} -lm
          -o ${CMAKE_BINARY_DIR}/fuzz-parsers
  DEPENDS ${FUZZED_OBJECTS}
  VERBATIM)
add_custom_target(fuzzer ALL DEPENDS ${CMAKE_BINARY_DIR}/fuzz-parsers)

# This one is only checked with the rest.
add_library(fuzz-checked OBJECT tests/fuzz/parsers.c)
target_link_libraries(fuzz-checked PRIVATE greybox-tools)
