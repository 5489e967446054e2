#include "sim/native/native_code.hpp"

#include <asmjit/x86.h>

#include "sim/native/x86/translator.hpp"

namespace sandtable::sim {
namespace {

namespace memory = asmjit::VirtMem;

// Pages that can be written, and once they are sealed can only be run.
class CodePages {
 public:
  explicit CodePages(std::size_t size) : size_(size) {
    if (memory::alloc(&start_, size, memory::MemoryFlags::kAccessRW) != asmjit::kErrorOk) start_ = nullptr;
  }
  CodePages(const CodePages&) = delete;
  CodePages& operator=(const CodePages&) = delete;
  ~CodePages() {
    if (start_ != nullptr) memory::release(start_, size_);
  }

  [[nodiscard]] void* start() const { return start_; }  // null if they were refused
  [[nodiscard]] bool seal() const {
    return start_ != nullptr && memory::protect(start_, size_, memory::MemoryFlags::kAccessRX) == asmjit::kErrorOk;
  }

 private:
  void* start_ = nullptr;
  std::size_t size_;
};

class X86Code final : public NativeCode {
 public:
  X86Code(const LoadedProgram& program, std::size_t size) : program_(&program), pages_(size) {}

  bool load(asmjit::CodeHolder& code) {
    return pages_.start() != nullptr &&
           code.relocateToBase(reinterpret_cast<std::uintptr_t>(pages_.start())) == asmjit::kErrorOk &&
           code.copyFlattenedData(pages_.start(), code.codeSize()) == asmjit::kErrorOk && pages_.seal();
  }

  // The sanitizer would look for a type's mark before the function, which only a C++ compiler writes.
#ifdef __clang__
  [[clang::no_sanitize("function")]]
#endif
  bool
  play_to_end(GameState& state, Lane lane) override {
    CallContext context{program_,      state.block(),     lane, lane.ledger->index().near_rows(),
                        state.stack(), state.last_frame()};
    return reinterpret_cast<GameFunction>(pages_.start())(&context);
  }

 private:
  const LoadedProgram* program_;
  CodePages pages_;
};

// An instruction that the assembler refuses must not leave a hole in the code.
struct FirstError final : asmjit::ErrorHandler {
  void handleError(asmjit::Error /*error*/, const char* /*message*/, asmjit::BaseEmitter* /*origin*/) override {
    met = true;
  }

  bool met = false;
};

}  // namespace

bool NativeCode::is_available() { return CodePages(memory::info().pageSize).seal(); }

std::unique_ptr<NativeCode> NativeCode::compile(const LoadedProgram& program) {
  FirstError error;
  asmjit::CodeHolder code;
  code.init(asmjit::Environment::host());
  code.setErrorHandler(&error);
  Translator(program, code).translate();
  if (error.met || code.flatten() != asmjit::kErrorOk || code.resolveUnresolvedLinks() != asmjit::kErrorOk)
    return nullptr;
  auto native = std::make_unique<X86Code>(program, code.codeSize());
  return native->load(code) ? std::move(native) : nullptr;
}

}  // namespace sandtable::sim
