sandtable_library(sandtable_cli)
target_link_libraries(sandtable_cli PUBLIC sandtable_analysis Boost::program_options)

file(GLOB main CONFIGURE_DEPENDS main.cpp)
if(main)
  add_executable(sandtable main.cpp)
  target_link_libraries(sandtable PRIVATE sandtable_cli)
  set_target_properties(sandtable PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
endif()

# The program looks for the shipped scenarios beside itself, then where they are installed; see library.hpp.
if(NOT PROJECT_BINARY_DIR STREQUAL PROJECT_SOURCE_DIR)
  file(REAL_PATH "${PROJECT_BINARY_DIR}" from)
  file(REAL_PATH "${PROJECT_SOURCE_DIR}/scenarios" to)
  file(RELATIVE_PATH link "${from}" "${to}")
  file(CREATE_LINK "${link}" "${PROJECT_BINARY_DIR}/scenarios" SYMBOLIC)
endif()
file(RELATIVE_PATH installed "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DATADIR}/sandtable/scenarios")
target_compile_definitions(sandtable_cli PRIVATE SANDTABLE_INSTALLED_SCENARIOS="${installed}")
