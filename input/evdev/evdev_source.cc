#include "inputbus/input/evdev/evdev_source.h"

#include <sys/stat.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <set>
#include <thread>
#include <utility>

// Boost 1.74 needs <utility> first.
#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/steady_timer.hpp>

#include "input/evdev/decoder.h"
#include "input/evdev/device_node.h"
#include "input/evdev/directory_watch.h"
#include "input/evdev/guess.h"
#include "input/system/rate_limit.h"
#include "inputbus/core/base/printable.h"

namespace inputbus {
namespace {

namespace asio = boost::asio;

// udev sets a new node's permissions well within this time, so until then a failure is not worth a warning.
constexpr std::chrono::seconds kSettlingTime(2);

// Nothing announces that another program's grab has ended, a driver has loaded or a folder has been mounted.
constexpr std::chrono::seconds kRetryInterval(1);

// A node's file system and inode. A device that is plugged in again has another, even at the same path.
using NodeId = std::pair<dev_t, ino_t>;

bool meansUnplugged(const std::error_code& error) {
  return error == std::errc::no_such_device || error == std::errc::no_such_file_or_directory ||
         error == std::errc::no_such_device_or_address;
}

bool meansNoDevice(const std::error_code& error) {
  return error == std::errc::inappropriate_io_control_operation || error == std::errc::invalid_argument;
}

}  // namespace

// Once the constructor has started the thread, only that thread uses the members, but for _count.
class EvdevSource::Impl {
 public:
  Impl(SinkFactory& sinks, EvdevOptions options)
      : _sinks(sinks),
        _options(std::move(options)),
        _producer{.capacity = _options.capacity,
                  .overflow = Overflow::Merge,
                  .input = _options.input,
                  .priority = Priority::Input},
        // With paths, the directory is watched too: the permissions behind a link change there.
        _watch(_context, _options.directory, _options.paths) {
    _sinks.makeSink("evdev", _producer);  // Bad options fail here, and not at the first device, hours later.
    scan(/*isFirst=*/true);
    _watch.start([this] { rescan(); });
    _thread = std::thread([this] { _context.run(); });
  }

  ~Impl() {
    _context.stop();
    _thread.join();
  }

  std::size_t getDeviceCount() const { return _count.load(std::memory_order_acquire); }

 private:
  struct OpenDevice {
    OpenDevice(Impl& source, evdev::DeviceNode opened, const evdev::Description& description)
        : name(detail::quoteStart(description.name)),
          node(std::move(opened)),
          decoder(description, source._sinks, {source._producer, source._options.treatAs}),
          readiness(source._context, node.getDescriptor()) {}
    ~OpenDevice() { readiness.release(); }  // The node owns the descriptor.

    std::string name;  // For messages.
    evdev::DeviceNode node;
    evdev::Decoder decoder;
    asio::posix::stream_descriptor readiness;
    std::size_t overruns = 0;
  };

  void rescan() {
    try {
      scan(/*isFirst=*/false);
      _scanFailure.clear();
    } catch (const std::exception& error) {
      if (std::exchange(_scanFailure, error.what()) != error.what()) _sinks.warn(error.what());
      retryLater();
    }
  }

  void retryLater() {
    _retry.expires_after(kRetryInterval);
    _retry.async_wait([this](const boost::system::error_code& cancelled) {
      if (!cancelled) rescan();
    });
  }

  // Opens each wanted node that is not open yet.
  void scan(bool isFirst) {
    _watch.rearm();
    std::set<NodeId> present;
    for (const std::string& path :
         _options.paths.empty() ? evdev::findEventNodes(_options.directory) : _options.paths) {
      struct stat status {};
      const bool exists = stat(path.c_str(), &status) == 0;
      const NodeId id(status.st_dev, status.st_ino);
      if (exists) present.insert(id);
      if (_devices.contains(id) || _unwanted.contains(id)) continue;
      try {
        open(path, id);
        _failures.erase(id);
      } catch (const std::system_error& error) {
        const bool isHopeless = meansNoDevice(error.code());
        if (isFirst && !_options.paths.empty() && (isHopeless || !_options.waitForPaths)) throw;
        if (!isHopeless && error.code() != std::errc::permission_denied) retryLater();
        if (!meansUnplugged(error.code())) noteFailure(id, error.what());
      }
    }
    std::erase_if(_unwanted, [&](const NodeId& id) { return !present.contains(id); });
    std::erase_if(_failures, [&](const auto& failure) { return !present.contains(failure.first); });
  }

  void open(const std::string& path, NodeId id) {
    evdev::DeviceNode node(path);
    // If the node was replaced since the caller's look, the watch has a notice of it, and will scan again.
    struct stat status {};
    if (fstat(node.getDescriptor(), &status) != 0 || NodeId(status.st_dev, status.st_ino) != id) return;

    const evdev::Description description = node.describe();
    if (!isWanted(path, description)) {
      _unwanted.insert(id);
      return;
    }
    if (_options.grab) node.grab();
    OpenDevice& device = _devices.try_emplace(id, *this, std::move(node), description).first->second;
    awaitEvents(id, device);
    if (const auto problem = device.decoder.findProblem()) _sinks.warn(device.name + " " + *problem);
    _count.store(_devices.size(), std::memory_order_release);
  }

  bool isWanted(const std::string& path, const evdev::Description& description) {
    const std::vector<DeviceKind> kinds = evdev::guessKinds(description);
    if (description.name.find(_options.nameContains) == std::string::npos) return false;
    if (!_options.kinds.empty() && std::ranges::find_first_of(kinds, _options.kinds) == kinds.end()) {
      return false;
    }
    if (_options.paths.empty()) return !kinds.empty() || _options.treatAs;

    // The kernel gives a freed number to whatever comes next, which the user did not ask to read or to grab.
    const std::string& expected = _namesByPath.try_emplace(path, description.name).first->second;
    if (expected == description.name) return true;
    _sinks.warn(path + " is now " + detail::quoteStart(description.name) + " and is not read; waiting for " +
                detail::quoteStart(expected));
    return false;
  }

  // One read at a time, so that a busy device starves no other.
  void awaitEvents(NodeId id, OpenDevice& device) {
    device.readiness.async_wait(device.readiness.wait_read, [this, id, &device](const auto& error) {
      if (error == asio::error::operation_aborted) return;
      if (read(device)) return awaitEvents(id, device);
      _devices.erase(id);
      _count.store(_devices.size(), std::memory_order_release);
    });
  }

  // Returns whether to go on.
  bool read(OpenDevice& device) {
    try {
      if (!device.node.readInto(device.decoder) && detail::isRepeatLogged(++device.overruns, 2)) {
        _sinks.warn("the kernel dropped events of " + device.name + ", whose state was read back (" +
                    std::to_string(device.overruns) + " so far)");
      }
      return !device.decoder.isClosed();
    } catch (const std::system_error& error) {
      if (!meansUnplugged(error.code())) _sinks.warn(error.what());
    } catch (const std::exception& error) {
      _sinks.warn(device.name + " is no longer read: " + error.what());
    }
    return false;
  }

  // Warns once for each node, and only if it still fails when it has had time to settle.
  void noteFailure(NodeId id, const std::string& message) {
    if (!_failures.try_emplace(id, message).second) return;
    _settling.expires_after(kSettlingTime);
    _settling.async_wait([this](const boost::system::error_code& cancelled) {
      if (cancelled) return;
      for (auto& [node, unreported] : _failures) {
        if (!unreported.empty()) _sinks.warn(std::exchange(unreported, {}));
      }
    });
  }

  SinkFactory& _sinks;
  const EvdevOptions _options;
  const ProducerOptions _producer;
  asio::io_context _context{1};
  evdev::DirectoryWatch _watch;
  asio::steady_timer _settling{_context};
  asio::steady_timer _retry{_context};
  std::string _scanFailure;  // So that it is logged once.

  std::map<NodeId, OpenDevice> _devices;
  std::set<NodeId> _unwanted;
  std::map<NodeId, std::string> _failures;
  std::map<std::string, std::string> _namesByPath;

  // _devices.size(). Whoever sees a new count also sees the opening or closing of the sink that caused it.
  std::atomic<std::size_t> _count = 0;
  std::thread _thread;
};

EvdevSource::EvdevSource(SinkFactory& sinks, EvdevOptions options)
    : _impl(std::make_unique<Impl>(sinks, std::move(options))) {}

EvdevSource::~EvdevSource() = default;

std::size_t EvdevSource::getDeviceCount() const { return _impl->getDeviceCount(); }

}  // namespace inputbus
