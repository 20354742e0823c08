# WebAssembly with SIMD, by Debian's clang, llvm, lld and wasi-libc. Tests run under Node.js.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_C_FLAGS_INIT "-msimd128 -mbulk-memory -msign-ext -mnontrapping-fptoint -D_WASI_EMULATED_MMAN")
set(CMAKE_C_STANDARD_LIBRARIES -lwasi-emulated-mman)
set(CMAKE_EXE_LINKER_FLAGS_INIT -Wl,--stack-first,-z,stack-size=262144)
set(CMAKE_CROSSCOMPILING_EMULATOR node --no-warnings ${CMAKE_CURRENT_LIST_DIR}/../tests/web/under_wasi.js)
