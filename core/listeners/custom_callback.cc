#include "inputbus/core/listeners/custom_callback.h"

#include <cstring>
#include <memory_resource>
#include "inputbus/core/base/mutex.h"

namespace inputbus::detail {
namespace {

// Listeners are made, and may die, on any thread.
struct CellPool {
  Mutex mutex;
  std::pmr::unsynchronized_pool_resource memory;
  std::pmr::polymorphic_allocator<CustomCallback::Cell> cells INPUTBUS_GUARDED_BY(mutex){&memory};
};

CellPool& cellPool() {
  static auto* const pool = new CellPool;  // Never destroyed: static objects may hold listeners.
  return *pool;
}

void freeCell(CustomCallback::Cell* cell) {
  const Lock lock(cellPool().mutex);
  cellPool().cells.deallocate(cell, 1);
}

}  // namespace

CustomCallback::CustomCallback(const CustomCallback& other)
    : _callCell(other._callCell), _boxed(other._boxed) {
  if (!other._cell) return;
  _cell = makeCell();
  std::memcpy(_cell.get(), other._cell.get(), sizeof(Cell));
}

CustomCallback::OwnedCell CustomCallback::makeCell() {
  const Lock lock(cellPool().mutex);
  return {cellPool().cells.allocate(1), freeCell};
}

}  // namespace inputbus::detail
