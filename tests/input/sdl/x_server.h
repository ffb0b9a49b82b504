#pragma once

#include <optional>
#include <string>

#include "tests/support/process.h"

namespace inputbus::test {

enum class AutoRepeat { Off, On };

// An Xvfb of the test's own, which DISPLAY names while this lives.
class XServer {
 public:
  explicit XServer(AutoRepeat repeat);
  XServer(const XServer&) = delete;
  XServer& operator=(const XServer&) = delete;
  ~XServer();

  // Returns once the server has carried the commands out. Throws if they fail.
  void xdotool(const std::string& commands) const;

 private:
  std::optional<Process> _process;
};

}  // namespace inputbus::test
