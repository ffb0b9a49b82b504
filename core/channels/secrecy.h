#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <utility>
#include <vector>

#include "core/scene/private_nodes.h"

namespace inputbus::detail {

// Whether what the dispatch thread does now is private: it handles private input, a private node's listener
// is running, or either caused it. Observers, guests and logs then learn nothing.
class Secrecy {
 public:
  // Turns it on or off while it lives.
  class Scope {
   public:
    Scope(Secrecy& secrecy, bool isOn) : _secrecy(secrecy), _wasOn(secrecy.isOn()), _isOn(isOn) {
      if (isOn) _exceptions = std::uncaught_exceptions();
      if (isOn != _wasOn) secrecy.set(isOn);
    }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() {
      if (_isOn && std::uncaught_exceptions() > _exceptions) _secrecy._hasThrown = true;
      if (_isOn != _wasOn) _secrecy.set(_wasOn);
    }

   private:
    Secrecy& _secrecy;
    bool _wasOn;
    bool _isOn;
    int _exceptions = 0;
  };

  // From any thread.
  bool isOn() const { return _isOn.load(std::memory_order_relaxed); }

  // For whoever catches a listener's exception: whether its text may be private.
  bool takeIsExceptionPrivate() { return std::exchange(_hasThrown, false) || isOn(); }

  PrivateNodes nodes;
  std::vector<Touch*> publicFingers;        // Of the event that is about to be routed, if that is private.
  std::function<void(bool isOn)> onChange;  // Must not throw.

 private:
  void set(bool isOn) {
    _isOn.store(isOn, std::memory_order_relaxed);
    onChange(isOn);
  }

  std::atomic<bool> _isOn = false;  // Orders nothing: the watchdog wants only the value.
  bool _hasThrown = false;
};

}  // namespace inputbus::detail
