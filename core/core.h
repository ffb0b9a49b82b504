#pragma once

// Events, listeners, the dispatcher, the scene graph and the director.

#include "inputbus/core/director.h"
#include "inputbus/core/downloads.h"
#include "inputbus/core/dump.h"
#include "inputbus/core/event_dispatcher.h"
#include "inputbus/core/event_listener_custom.h"
#include "inputbus/core/event_listener_input.h"
#include "inputbus/core/event_listener_touch.h"
#include "inputbus/core/explain.h"
#include "inputbus/core/layer.h"
#include "inputbus/core/routing_observer.h"
#include "inputbus/core/scene.h"
#include "inputbus/core/subscription.h"
#include "inputbus/core/touch_dispatcher.h"
#include "inputbus/core/view.h"
