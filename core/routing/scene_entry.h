#pragma once

#include "core/routing/first_error.h"
#include "core/routing/router.h"

// How a subtree enters and leaves the running scene.
//
// Each change has two stages. The first runs no user code, and leaves the whole subtree consistent. The
// second sends the cancels and calls the hooks, which may change the tree again or throw. The caller keeps
// the root alive, and rethrows the error once its own work is done.

namespace inputbus::detail {

// Throws, before anything has changed, if the subtree's listeners cannot be taken from their dispatchers.
void requireMayEnter(Node& root);

// `router` is null for a subtree that runs in no scene, since its onEnter() was called by hand.
void enterSubtree(Node& root, Router* router, FirstError& error);
void exitSubtree(Node& root, FirstError& error);

// The first stage alone, for a director that dies.
void exitSubtreeSilently(Node& root);

// Makes `router` the node's dispatcher, and brings its listeners along. Runs no user code.
void moveNodeTo(Node& node, Router& router);

}  // namespace inputbus::detail
