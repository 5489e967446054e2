if(WIN32)
  sandtable_library(sandtable_platform EXCEPT /platform/posix\\.cpp$)
  target_compile_definitions(sandtable_platform PRIVATE WIN32_LEAN_AND_MEAN)
  # Each thread gets the stack that it has on Linux. windows.cpp says why mbrtowc is replaced.
  target_link_options(sandtable_platform INTERFACE LINKER:--stack,8388608 LINKER:--wrap=mbrtowc
    LINKER:--undefined=__wrap_mbrtowc)
  # Nothing refers to a resource, so the linker would not take it from a library.
  add_library(sandtable_manifest OBJECT windows.rc)
  set_source_files_properties(windows.rc PROPERTIES OBJECT_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/windows.manifest")
  target_link_libraries(sandtable_platform INTERFACE $<TARGET_OBJECTS:sandtable_manifest>)
else()
  sandtable_library(sandtable_platform EXCEPT /platform/windows\\.cpp$)
endif()
target_link_libraries(sandtable_platform PUBLIC $<TARGET_NAME_IF_EXISTS:Threads::Threads>)
