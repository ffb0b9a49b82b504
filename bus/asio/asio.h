#pragma once

// The Asio adapter; docs/asio.md describes it. With Boost 1.74, include this before Asio's coroutine headers.

#include "inputbus/bus/asio/bus_executor.h"
#include "inputbus/bus/asio/event_waiter.h"
