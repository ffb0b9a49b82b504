#pragma once

#include <functional>
#include <memory>
#include <string>

#include "inputbus/input/evdev/evdev_source.h"
#include "tests/input/support/transcript.h"

namespace inputbus::test {

// A program that reads live devices through a started bus, and writes down what its listeners hear, as
// "DEVICE: began 0 at 10,20" or "DEVICE: released KEY_A (device_lost)". Its log is written down too.
class Host {
 public:
  explicit Host(const EvdevOptions& options = {});
  ~Host();

  // Waits for a line that starts so, and takes the lines up to it. Throws if it does not come.
  Lines until(const std::string& start);

  // Closes the devices, and takes the remaining lines.
  Lines finish();

  std::size_t getDeviceCount() const;

  // What the last sink for a device of this name was made with.
  ProducerOptions getOptionsOf(const std::string& name);

  // The text of all key presses so far.
  std::string getText();

  // The device time of the last event heard.
  Timestamp getLastTime();

  // Each runs `action` while a thread is held up. `wake` must make a device send one event.
  void whileDeviceThreadStalls(const std::function<void()>& wake, const std::function<void()>& action);
  void whileListenersStall(const std::function<void()>& action);

  // Waits until the device thread has posted so many events in all.
  void awaitPosts(std::size_t count);

 private:
  class Impl;
  std::unique_ptr<Impl> _impl;
};

}  // namespace inputbus::test
