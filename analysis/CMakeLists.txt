sandtable_library(sandtable_analysis)
target_link_libraries(sandtable_analysis PUBLIC sandtable_sim PRIVATE TBB::tbb)
target_compile_definitions(sandtable_analysis PUBLIC
  SANDTABLE_XLSX=$<BOOL:${SANDTABLE_XLSX}> SANDTABLE_HTML=$<BOOL:${SANDTABLE_HTML}>)

if(SANDTABLE_XLSX)
  sandtable_link_c_library(sandtable_analysis xlsxwriter xlsxwriter.h)
endif()

if(SANDTABLE_HTML)
  find_file(SANDTABLE_CHART_JS NAMES chart.min.js DOC "Chart.js 3, to embed in HTML reports"
    HINTS ENV CONDA_PREFIX PATH_SUFFIXES share/javascript/chart.js lib/node_modules/chart.js/dist)
  if(NOT SANDTABLE_CHART_JS)
    message(FATAL_ERROR "Chart.js is missing. Install it (see docs/install.md), or add -DSANDTABLE_HTML=OFF.")
  endif()
  sandtable_embed(chart_js "${SANDTABLE_CHART_JS}")
endif()
