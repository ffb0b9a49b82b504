// Each module that links the library carries an ELF note, which points to its pointer to the shared table. So
// modules find one another whatever they export, and need no linker flag. Each stays loaded until the process
// ends, since what is shared points into it.

#include "inputbus/core/base/process_wide.h"

#include <dlfcn.h>
#include <link.h>

#include <atomic>
#include <cstdint>
#include <cstring>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include "inputbus/core/base/mutex.h"

#define INPUTBUS_NOTE_NAME "inputbus " INPUTBUS_VERSION

namespace inputbus::detail {

struct SharedTable {
  Mutex mutex;
  std::map<std::string, void*> objects INPUTBUS_GUARDED_BY(mutex);
};

// Sequentially consistent, and set once.
using Anchor = std::atomic<SharedTable*>;
[[gnu::visibility("hidden"), gnu::used]] constinit Anchor ownAnchor asm("inputbus_anchor") = nullptr;

// The sizes of the name and of the contents, a type, the name, and the distance to the anchor.
asm(".pushsection .note.inputbus, \"a\", %note\n"
    ".balign 4\n"
    ".long 2f - 1f, 4, 0\n"
    "1: .asciz \"" INPUTBUS_NOTE_NAME
    "\"\n"
    "2: .balign 4\n"
    ".long inputbus_anchor - .\n"
    ".popsection");

namespace {

Anchor* findAnchor(const char* notes, const ElfW(Phdr) & segment) {
  constexpr std::string_view kName(INPUTBUS_NOTE_NAME, sizeof(INPUTBUS_NOTE_NAME));
  const std::size_t step = segment.p_align == 8 ? 8 : 4;
  const auto aligned = [step](std::size_t offset) { return (offset + step - 1) / step * step; };
  for (std::size_t at = 0; at + sizeof(ElfW(Nhdr)) <= segment.p_memsz;) {
    ElfW(Nhdr) note;
    std::memcpy(&note, notes + at, sizeof(note));
    const std::size_t contents = aligned(at + sizeof(note) + note.n_namesz);
    if (std::string_view(notes + at + sizeof(note), note.n_namesz) == kName) {
      std::int32_t distance = 0;
      std::memcpy(&distance, notes + contents, sizeof(distance));
      return reinterpret_cast<Anchor*>(const_cast<char*>(notes + contents + distance));
    }
    at = aligned(contents + note.n_descsz);
  }
  return nullptr;
}

// In the order of loading. No module is unloaded meanwhile.
template <class Visit>
void forEachAnchor(Visit visit) {
  const auto visitModule = [](dl_phdr_info* module, std::size_t /*size*/, void* visitor) {
    for (int index = 0; index < module->dlpi_phnum; ++index) {
      const auto& segment = module->dlpi_phdr[index];
      if (segment.p_type != PT_NOTE) continue;
      // NOLINTNEXTLINE(performance-no-int-to-ptr)
      const auto* notes = reinterpret_cast<const char*>(module->dlpi_addr + segment.p_vaddr);
      if (Anchor* anchor = findAnchor(notes, segment))
        (*static_cast<Visit*>(visitor))(*anchor, module->dlpi_name);
    }
    return 0;
  };
  dl_iterate_phdr(visitModule, &visit);
}

SharedTable& join() {
  SharedTable* table = nullptr;
  std::string ownFile;
  forEachAnchor([&](Anchor& anchor, const char* file) {
    if (table == nullptr) table = anchor.load();
    if (&anchor == &ownAnchor) ownFile = file;
  });
  if (!ownFile.empty()) dlopen(ownFile.c_str(), RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);

  // If several modules are first at once, the earliest module's anchor decides between them.
  auto fresh = std::make_unique<SharedTable>();
  const auto propose = [&](Anchor& anchor, const char* /*file*/) {
    if (table == nullptr && anchor.compare_exchange_strong(table, fresh.get())) table = fresh.release();
  };
  forEachAnchor(propose);
  propose(ownAnchor, nullptr);  // In case a linker script has dropped every note.
  ownAnchor.store(table);
  return *table;
}

SharedTable& sharedTable() {
  static SharedTable& table = join();
  return table;
}

// At once, since even a module that asks for nothing here may queue a payload that points into it.
[[maybe_unused]] const SharedTable& joinedAsItLoads = sharedTable();

}  // namespace

void* findOrMakeShared(const char* key, void* (*make)()) {
  SharedTable& table = sharedTable();
  const Lock lock(table.mutex);
  void*& object = table.objects[key];
  if (object == nullptr) object = make();
  return object;
}

}  // namespace inputbus::detail
