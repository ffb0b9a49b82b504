#pragma once

#include <set>
#include <string>
#include <vector>

#include "input/system/descriptor.h"

namespace inputbus::evdev {

// Makes a descriptor readable when an entry of some directories appears or changes its permissions. The
// directories themselves may come and go. Use it from one thread at a time.
class DirectoryWatch {
 public:
  // Throws std::system_error.
  explicit DirectoryWatch(std::vector<std::string> directories);

  int getDescriptor() const { return _inotify.get(); }

  // Call it before each look at the directories: any later change is then signalled.
  void rearm();

 private:
  int watchNearest(const std::string& directory) const;

  std::vector<std::string> _directories;
  detail::Descriptor _inotify;
  std::set<int> _watches;
};

// What is left of a path without its last part.
std::string parentOf(const std::string& path);

}  // namespace inputbus::evdev
