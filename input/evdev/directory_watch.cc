#include "input/evdev/directory_watch.h"

#include <libgen.h>
#include <sys/inotify.h>

#include <array>
#include <cerrno>
#include <system_error>

namespace inputbus::evdev {

std::string parentOf(const std::string& path) {
  std::string scratch = path;
  return dirname(scratch.data());  // NOLINT(concurrency-mt-unsafe): glibc's touches only its argument.
}

DirectoryWatch::DirectoryWatch(std::vector<std::string> directories)
    : _directories(std::move(directories)), _inotify(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {
  if (_inotify.get() < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot watch for devices with inotify");
  }
}

void DirectoryWatch::rearm() {
  std::array<char, 4096> notices{};
  while (read(_inotify.get(), notices.data(), notices.size()) > 0) {
  }

  std::set<int> watches;
  for (const std::string& directory : _directories) watches.insert(watchNearest(directory));
  for (const int watch : _watches) {
    if (!watches.contains(watch)) inotify_rm_watch(_inotify.get(), watch);
  }
  _watches = std::move(watches);
}

// Watches the directory or, while it is missing, the nearest one above it.
int DirectoryWatch::watchNearest(const std::string& directory) const {
  constexpr auto kChanges = IN_CREATE | IN_MOVED_TO | IN_ATTRIB | IN_DELETE_SELF | IN_MOVE_SELF | IN_ONLYDIR;
  int watch = inotify_add_watch(_inotify.get(), directory.c_str(), kChanges);
  if (watch >= 0) return watch;

  const int error = errno;
  const std::string parent = parentOf(directory);
  if ((error != ENOENT && error != ENOTDIR && error != EACCES) || parent == directory) {
    throw std::system_error(error, std::generic_category(), "cannot watch " + directory + " for devices");
  }
  const int above = watchNearest(parent);
  watch = inotify_add_watch(_inotify.get(), directory.c_str(), kChanges);  // It may have appeared meanwhile.
  return watch >= 0 ? watch : above;
}

}  // namespace inputbus::evdev
