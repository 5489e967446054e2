# WebAssembly, through Emscripten: the command line on one thread, with its files in memory.
include("$ENV{SANDTABLE_EMSCRIPTEN}/cmake/Modules/Platform/Emscripten.cmake")
set(CMAKE_C_FLAGS_INIT "-fwasm-exceptions -msimd128")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")
# Above -O1 the link runs Binaryen, and the one that conda-forge pairs with this Emscripten is too old for it.
string(JOIN " " CMAKE_EXE_LINKER_FLAGS_INIT -O1
  -sMODULARIZE -sEXPORT_NAME=createSandtable -sENVIRONMENT=web,worker,node
  -sINVOKE_RUN=0 -sEXIT_RUNTIME -sEXPORTED_RUNTIME_METHODS=callMain,FS,ENV -sFORCE_FILESYSTEM
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=8MB -sINITIAL_HEAP=16MB)
