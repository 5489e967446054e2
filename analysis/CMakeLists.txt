sandtable_library(sandtable_analysis)
target_link_libraries(sandtable_analysis PUBLIC sandtable_sim)
target_compile_definitions(sandtable_analysis PUBLIC
  SANDTABLE_XLSX=$<BOOL:${SANDTABLE_XLSX}> SANDTABLE_HTML=$<BOOL:${SANDTABLE_HTML}>)

if(SANDTABLE_XLSX)
  sandtable_link_c_library(sandtable_analysis xlsxwriter xlsxwriter.h)
endif()

if(SANDTABLE_HTML)
  find_file(SANDTABLE_CHART_JS NAMES chart.min.js DOC "Chart.js 3, to embed in HTML reports"
    HINTS ENV CONDA_PREFIX PATHS /usr PATH_SUFFIXES share/javascript/chart.js lib/node_modules/chart.js/dist NO_CMAKE_FIND_ROOT_PATH)
  if(NOT SANDTABLE_CHART_JS)
    message(FATAL_ERROR "Chart.js is missing. Install it (see docs/install.md), or add -DSANDTABLE_HTML=OFF.")
  endif()
  file(READ "${SANDTABLE_CHART_JS}" script)
  if(script MATCHES "Chart\\.js v([0-9.]+)" AND CMAKE_MATCH_1 VERSION_LESS 3.7)
    message(FATAL_ERROR "${SANDTABLE_CHART_JS} is Chart.js ${CMAKE_MATCH_1}, and reports need 3.7 or later. "
      "Name a newer one with -DSANDTABLE_CHART_JS=FILE, or add -DSANDTABLE_HTML=OFF.")
  endif()
  # Its licence asks for the whole notice in every copy, and each report holds one.
  set(notice_file "${PROJECT_SOURCE_DIR}/packaging/NOTICE")
  file(READ "${notice_file}" notice)
  file(CONFIGURE OUTPUT chart.js CONTENT "/*\n@notice@*/\n@script@" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${notice_file}" "${SANDTABLE_CHART_JS}")
  sandtable_embed(chart_js "${CMAKE_CURRENT_BINARY_DIR}/chart.js")
endif()
