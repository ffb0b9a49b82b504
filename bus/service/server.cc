#include "inputbus/bus/service/server.h"

#include <sys/socket.h>

#include <algorithm>
#include <boost/asio/post.hpp>
#include <future>

#include "bus/service/connection.h"
#include "bus/service/socket_file.h"
#include "input/system/rate_limit.h"

namespace inputbus {
namespace {

using boost::asio::posix::stream_descriptor;
using service::Connection;
using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kAcceptRetry{50};
constexpr std::chrono::milliseconds kDrainCheck{1};
constexpr std::chrono::seconds kWarningInterval{10};
constexpr int kAcceptsInATurn = 64;

ServerOptions completed(ServerOptions options) {
  if (options.socketPath.empty()) options.socketPath = defaultSocketPath();
  if (options.maxConnections == 0 || options.maxBacklog == 0 || options.maxTotalBacklog == 0) {
    throw std::invalid_argument("maxConnections, maxBacklog and maxTotalBacklog must be above 0");
  }
  return options;
}

std::string nameClient(std::uint64_t number, int socket) {
  ucred client{};
  socklen_t size = sizeof(client);
  getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &client, &size);
  return "socket client " + std::to_string(number) + " (pid " + std::to_string(client.pid) + ")";
}

}  // namespace

// The server's thread. But for the constructor, stop() and path(), its functions run there.
class Server::Loop {
 public:
  Loop(Bus& bus, EventDispatcher& dispatcher, ServerOptions options)
      : _commons(bus, dispatcher, completed(std::move(options))) {
    // A bad layout is refused here, and not at each connection.
    if (_commons.options.layout != InputOptions().layout)
      bus.makeProducer("socket", _commons.producerOptions());
    service::UnixSocket socket(SOCK_NONBLOCK);
    _file.emplace(socket, path(), _commons.options.group);
    _listener.assign(socket.descriptor());
    socket.release();
    bus.setLatencySampling(true);
    awaitClients();
    _running = std::async(std::launch::async, [this] { _context.run(); });
  }

  const std::string& path() const { return _commons.options.socketPath; }

  void stop() {
    if (!_running.valid()) return;
    boost::asio::post(_context, [this] { beginDrain(); });
    const bool isDispatchThread = _commons.bus.isDispatchThread();
    while (isDispatchThread && _running.wait_for(kDrainCheck) != std::future_status::ready)
      _commons.bus.pump();
    _running.get();
    if (!isDispatchThread) return;  // The connections' last tasks do the rest.
    _commons.bus.pump();
    _commons.dispatchSide->routes.clear();
    _commons.dispatchSide->subscribers.clear();
  }

 private:
  void awaitClients() {
    _listener.async_wait(stream_descriptor::wait_read, [this](boost::system::error_code error) {
      if (!error && _listener.is_open()) acceptAndWait();
    });
  }

  void acceptAndWait() {
    if (acceptClients(kAcceptsInATurn)) return awaitClients();
    // The listener stays readable, so waiting on it would spin.
    _acceptTimer.expires_after(kAcceptRetry);
    _acceptTimer.async_wait([this](boost::system::error_code /*error*/) {
      if (_listener.is_open()) acceptAndWait();
    });
  }

  // False if descriptors or memory have run out.
  bool acceptClients(int most) {
    try {
      for (int count = 0; count < most; ++count) {
        const int socket = accept4(_listener.native_handle(), nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK);
        if (socket >= 0) {
          admit(socket);
        } else if (errno == EAGAIN) {
          break;
        } else if (errno != ECONNABORTED && errno != EINTR) {
          throw std::system_error(errno, std::generic_category());
        }
      }
      return true;
    } catch (const std::exception& error) {
      warnRarely(std::string("cannot accept a client for now: ") + error.what());
      return false;
    }
  }

  void admit(int descriptor) {
    stream_descriptor socket(_context);
    boost::system::error_code error;
    if (socket.assign(descriptor, error)) {
      close(descriptor);
      throw std::system_error(error.value(), std::generic_category());
    }
    if (_connections.size() < _commons.options.maxConnections) {
      const std::string name = nameClient(++_clientCount, descriptor);
      return std::make_shared<Connection>(std::move(socket), _context, _commons, _connections)->start(name);
    }
    const std::string reason =
        "the limit of " + std::to_string(_commons.options.maxConnections) + " connections is reached";
    const std::string line = service::errorMessage("null", {service::ErrorCode::OverLimit, reason}) + '\n';
    send(descriptor, line.data(), line.size(), MSG_NOSIGNAL);
    ++_commons.tally->refusedConnections;
    warnRarely("refused a client: " + reason);
  }

  void warnRarely(const std::string& message) {
    if (_warnings.allows()) _commons.bus.warn(message);
  }

  // On a copy, since a connection leaves the set as it closes.
  void forEachConnection(void (Connection::*step)()) {
    for (const auto& connection : Connection::Set(_connections)) ((*connection).*step)();
  }

  void beginDrain() {
    _file->remove();
    acceptClients(SOMAXCONN);
    _listener.close();
    _acceptTimer.cancel();
    forEachConnection(&Connection::refuseMoreInput);
    _deadline = Clock::now() + _commons.options.drainLimit;
    awaitSettled();
  }

  void awaitSettled() {
    const std::uint64_t dispatched = _commons.bus.getStats().dispatched;
    if (std::exchange(_dispatched, dispatched) != dispatched)
      _deadline = Clock::now() + _commons.options.drainLimit;
    if (!std::ranges::all_of(_connections, &Connection::isSettled)) {
      if (Clock::now() < _deadline) return checkAgain(&Loop::awaitSettled);
      _commons.bus.warn(
          "the server stops before all that clients sent has been dispatched: the bus stands still");
      return forEachConnection(&Connection::close);
    }
    _deadline = Clock::now() + _commons.options.drainLimit;
    forEachConnection(&Connection::closeWhenFlushed);
    awaitFlushed();
  }

  void awaitFlushed() {
    if (!_connections.empty() && Clock::now() < _deadline) return checkAgain(&Loop::awaitFlushed);
    forEachConnection(&Connection::close);
  }

  void checkAgain(void (Loop::*check)()) {
    _drainTimer.expires_after(kDrainCheck);
    _drainTimer.async_wait([this, check](boost::system::error_code /*error*/) { (this->*check)(); });
  }

  service::Commons _commons;
  boost::asio::io_context _context{1};
  stream_descriptor _listener{_context};
  boost::asio::steady_timer _acceptTimer{_context};
  boost::asio::steady_timer _drainTimer{_context};
  std::optional<service::SocketFile> _file;
  Connection::Set _connections;
  std::uint64_t _clientCount = 0;
  detail::RateLimit _warnings{1, kWarningInterval};
  Clock::time_point _deadline;
  std::uint64_t _dispatched = 0;
  std::future<void> _running;
};

Server::Server(Bus& bus, EventDispatcher& dispatcher, ServerOptions options)
    : _loop(std::make_unique<Loop>(bus, dispatcher, std::move(options))) {}

Server::~Server() { stop(); }

void Server::stop() { _loop->stop(); }

const std::string& Server::getSocketPath() const { return _loop->path(); }

}  // namespace inputbus
