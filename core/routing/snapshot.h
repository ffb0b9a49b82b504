#pragma once

#include "core/routing/router.h"
#include "inputbus/core/dump.h"

namespace inputbus::detail {

Dump takeSnapshot(Router& router);

}  // namespace inputbus::detail
