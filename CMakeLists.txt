cmake_minimum_required(VERSION 3.25)
project(greybox VERSION 0.1.0 LANGUAGES C)

set(CMAKE_C_STANDARD 11)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo)
endif()
option(GREYBOX_TESTS "Build the unit tests" OFF)
option(GREYBOX_WERROR "Treat compiler warnings as errors" OFF)

set(GREYBOX_WARNINGS -Wall -Wextra -Wno-missing-field-initializers -Wshadow -Wconversion -Wno-sign-conversion -Wstrict-prototypes
    -Wmissing-prototypes -Wvla)
if(GREYBOX_WERROR)
  list(APPEND GREYBOX_WARNINGS -Werror)
endif()

# What the tools need at run time, laid out as it is installed.
set(GREYBOX_DATA ${CMAKE_BINARY_DIR}/share/greybox)

include(cmake/console.cmake)
include(cmake/desktop.cmake)
include(cmake/editor.cmake)
include(cmake/install.cmake)
if(GREYBOX_TESTS)
  enable_testing()
  include(cmake/tests.cmake)
  include(cmake/fuzz.cmake)
endif()
