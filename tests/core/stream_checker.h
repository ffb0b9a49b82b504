#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>

namespace inputbus {

// Checks that each listener hears each touch as one start, any moves, and one end. Keeps the first fault.
class StreamChecker {
 public:
  void onStart(int listener, int touch) {
    if (!_open[listener].insert(touch).second) blame(listener, touch, "started twice");
  }
  void onMove(int listener, int touch) {
    if (!_open[listener].contains(touch)) blame(listener, touch, "moved while not open");
  }
  void onEnd(int listener, int touch) {
    if (_open[listener].erase(touch) == 0) blame(listener, touch, "ended while not open");
  }

  // A removed listener is owed nothing.
  void onRemoved(int listener) { _open.erase(listener); }

  // For a listener that is cut off, or once every finger is up.
  void expectNothingOpen(int listener) {
    for (const int touch : _open[listener]) blame(listener, touch, "is stuck");
  }

  const std::string& getFault() const { return _fault; }

 private:
  void blame(int listener, int touch, const char* what) {
    if (!_fault.empty()) return;
    _fault = "listener " + std::to_string(listener) + ": touch " + std::to_string(touch) + " " + what;
  }

  std::map<int, std::set<int>> _open;
  std::string _fault;
};

}  // namespace inputbus
