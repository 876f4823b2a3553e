# Unit tests: each tests/unit/test_*.c is one cmocka program, run under sanitizers.

pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
set(SANITIZERS -fsanitize=address,undefined -fno-sanitize-recover=all)

add_greybox_libraries(-checked)
foreach(library greybox-host-checked greybox-tools-checked)
  target_compile_options(${library} PUBLIC ${SANITIZERS} -O1)
  target_link_options(${library} PUBLIC ${SANITIZERS})
endforeach()

file(GLOB UNIT_TESTS CONFIGURE_DEPENDS tests/unit/test_*.c)
foreach(source ${UNIT_TESTS})
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE greybox-host-checked greybox-tools-checked PkgConfig::CMOCKA)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/unit)
  add_test(NAME ${name} COMMAND ${name})
endforeach()
