# What is installed, and the Debian package of it.

add_executable(describe describe/main.cpp describe/completion.cpp describe/man_page.cpp)
target_link_libraries(describe PRIVATE sandtable_cli)
target_compile_options(describe PRIVATE -O0)
sandtable_join(describe)
sandtable_embed(completion_bash "${CMAKE_CURRENT_SOURCE_DIR}/describe/completion.bash")

file(GLOB shipped CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/scenarios/*.json" "${PROJECT_SOURCE_DIR}/scenarios/variants/*")
add_custom_command(OUTPUT sandtable.1 sandtable.bash
  COMMAND describe "${PROJECT_SOURCE_DIR}/scenarios" sandtable.1 sandtable.bash
  DEPENDS describe ${shipped} VERBATIM)
add_custom_target(manuals ALL DEPENDS sandtable.1 sandtable.bash)

# Libraries outside the system's folders, such as conda's, must still be found once installed.
set_target_properties(sandtable PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS sandtable)
install(DIRECTORY ../scenarios ../schema DESTINATION "${CMAKE_INSTALL_DATADIR}/sandtable")
install(DIRECTORY ../docs DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(FILES ../README.md NOTICE DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/sandtable.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/sandtable.bash"
  DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" RENAME sandtable)
install(DIRECTORY recipes DESTINATION "${CMAKE_INSTALL_DATADIR}/sandtable" USE_SOURCE_PERMISSIONS)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The sandtable project")
set(CPACK_PACKAGE_DESCRIPTION "Plays millions of games from rules written in JSON, and reports how they went.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, parallel")
include(CPack)
