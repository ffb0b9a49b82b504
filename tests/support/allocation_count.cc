#include "tests/support/allocation_count.h"

#include <atomic>

namespace {

std::atomic<bool> isCounting = false;
std::atomic<std::size_t> count = 0;

void note() {
  if (isCounting.load(std::memory_order_relaxed)) count.fetch_add(1, std::memory_order_relaxed);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): glibc's names.
extern "C" {

void* __libc_malloc(std::size_t size);
void* __libc_calloc(std::size_t nmemb, std::size_t size);
void* __libc_realloc(void* ptr, std::size_t size);
void* __libc_memalign(std::size_t alignment, std::size_t size);

void* malloc(std::size_t size) noexcept { return note(), __libc_malloc(size); }
void* calloc(std::size_t nmemb, std::size_t size) noexcept { return note(), __libc_calloc(nmemb, size); }
void* realloc(void* ptr, std::size_t size) noexcept { return note(), __libc_realloc(ptr, size); }
void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
  return note(), __libc_memalign(alignment, size);
}
}
// NOLINTEND(readability-identifier-naming)

std::size_t inputbus::test::countAllocationsIn(const std::function<void()>& work) {
  count = 0;
  isCounting = true;
  work();
  isCounting = false;
  return count;
}
