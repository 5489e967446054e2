sandtable_library(sandtable_analysis)
target_link_libraries(sandtable_analysis PUBLIC sandtable_sim PRIVATE TBB::tbb)
target_compile_definitions(sandtable_analysis PUBLIC
  SANDTABLE_XLSX=$<BOOL:${SANDTABLE_XLSX}> SANDTABLE_HTML=$<BOOL:${SANDTABLE_HTML}>)

if(SANDTABLE_XLSX)
  sandtable_link_c_library(sandtable_analysis xlsxwriter xlsxwriter.h)
endif()

if(SANDTABLE_HTML)
  find_file(SANDTABLE_CHART_JS NAMES chart.min.js chart.umd.js REQUIRED
    PATHS /usr/share/javascript/chart.js /usr/share/nodejs/chart.js/dist DOC "Chart.js, to embed in HTML reports")
  sandtable_embed(chart_js "${SANDTABLE_CHART_JS}")
endif()
