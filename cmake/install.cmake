# What `cmake --install` and the Debian package hold. The programs find the rest from their own place.

install(TARGETS greybox RUNTIME DESTINATION bin)
install(TARGETS greybox-import RUNTIME DESTINATION libexec/greybox)
install(DIRECTORY ${GREYBOX_DATA} DESTINATION share)
install(FILES packaging/greybox.bash DESTINATION share/bash-completion/completions RENAME greybox)
install(DIRECTORY docs DESTINATION share/doc/greybox)
install(FILES README.md DESTINATION share/doc/greybox)
install(FILES LICENSE DESTINATION share/doc/greybox RENAME copyright)
if(TARGET greybox-editor)
  install(TARGETS greybox-editor RUNTIME DESTINATION bin)
  install(FILES packaging/greybox.desktop DESTINATION share/applications)
  install(FILES packaging/greybox.svg DESTINATION share/icons/hicolor/scalable/apps)
endif()

set(MAN_PAGE ${CMAKE_BINARY_DIR}/greybox.1)
add_custom_command(OUTPUT ${MAN_PAGE}
  COMMAND ${CMAKE_COMMAND} -DGREYBOX=$<TARGET_FILE:greybox> -DVERSION=${PROJECT_VERSION}
          -DPAGE=${MAN_PAGE} -P ${CMAKE_SOURCE_DIR}/packaging/man_page.cmake
  DEPENDS greybox packaging/man_page.cmake packaging/greybox.1.in
  COMMENT "Writing the man page"
  VERBATIM)
add_custom_target(man-page ALL DEPENDS ${MAN_PAGE})
install(FILES ${MAN_PAGE} DESTINATION share/man/man1)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "Greybox maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "game engine in C for the original PlayStation")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "It cooks Blender scenes, asset files and C components into an executable and a
disc, and plays them, with no Sony BIOS or SDK.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
# Libraries are found from the programs. These are what the programs run, load or read.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "gcc-mipsel-linux-gnu, libretro-beetle-psx, fonts-spleen, csound-soundfont, \
libgl1-mesa-dri, librsvg2-common, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "blender, clangd, make")
include(CPack)
