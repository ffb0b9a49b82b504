#pragma once

#include "core/routing/router.h"
#include "inputbus/core/inspect/dump.h"

namespace inputbus::detail {

Dump takeSnapshot(Router& router);

}  // namespace inputbus::detail
