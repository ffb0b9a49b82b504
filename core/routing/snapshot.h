#pragma once

#include "core/routing/engine.h"
#include "inputbus/core/inspect/dump.h"

namespace inputbus::detail {

Dump takeSnapshot(Engine& engine);

}  // namespace inputbus::detail
