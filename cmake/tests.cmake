# Unit tests: each tests/unit/test_*.c is one cmocka program, run under sanitizers.

pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
set(SANITIZERS -fsanitize=address,undefined -fno-sanitize-recover=all)
# The sanitizers hide the ranges of values from -Wconversion, which the plain build checks.
set_property(TARGET greybox-common APPEND PROPERTY INTERFACE_COMPILE_OPTIONS
  $<$<BOOL:$<TARGET_PROPERTY:SANITIZED>>:-Wno-conversion>)

# Optimising these costs far more time than the tests then save.
add_greybox_libraries(-checked)
foreach(library greybox-host-checked greybox-tools-checked)
  target_compile_options(${library} PUBLIC ${SANITIZERS} -O0 -g1)
  set_target_properties(${library} PROPERTIES SANITIZED ON)
  target_link_options(${library} PUBLIC ${SANITIZERS})
endforeach()

file(GLOB UNIT_TESTS CONFIGURE_DEPENDS tests/unit/test_*.c)
foreach(source ${UNIT_TESTS})
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE greybox-host-checked greybox-tools-checked PkgConfig::CMOCKA)
  target_compile_definitions(${name} PRIVATE GBX_TEST_DATA="${GREYBOX_DATA}")
  set_target_properties(${name} PROPERTIES
    SANITIZED ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/unit)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

add_library(greybox-editing-checked STATIC ${EDITING_SOURCES})
target_link_libraries(greybox-editing-checked PUBLIC greybox-tools-checked)
set_target_properties(greybox-editing-checked PROPERTIES SANITIZED ON)
target_link_libraries(test_editing PRIVATE greybox-editing-checked)
add_dependencies(test_editing console greybox-import)

add_executable(print_twins tests/unit/print_twins.c)
target_link_libraries(print_twins PRIVATE greybox-host-checked)
set_target_properties(print_twins PROPERTIES
  SANITIZED ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/unit)

add_executable(play_on_desktop tests/physics/play_on_desktop.c
  tests/physics/scripts/drifter.c tests/physics/scripts/stirrer.c)
target_link_libraries(play_on_desktop PRIVATE greybox-host-checked greybox-tools-checked)
set_target_properties(play_on_desktop PROPERTIES
  SANITIZED ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/unit)

# Its test compiles this itself. It is here to be checked with the rest.
add_library(hiding_core OBJECT tests/console/hiding_core.c)
target_link_libraries(hiding_core PRIVATE greybox-common)
