#pragma once

#include <chrono>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "inputbus/bus/service/socket_path.h"

namespace inputbus {

// The server's answer to a request that it refused. docs/protocol.md lists the codes.
class RequestError : public std::runtime_error {
 public:
  RequestError(int code, const std::string& message) : std::runtime_error(message), _code(code) {}
  int getCode() const { return _code; }

 private:
  int _code;
};

// The server cannot be reached, has closed the connection, or has passed the time limit. If it has dropped
// the client, the message has its reason, and comes once the events before it have been taken. Connect anew.
class ConnectionError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// One connection to a Server, by the protocol of docs/protocol.md. One thread at a time may use it. Any
// function may throw ConnectionError; none raises SIGPIPE. When it dies, the server cancels its touches and
// releases its keys.
class Client {
 public:
  // `timeLimit` bounds each wait for the server: to connect, to take more bytes, or to reply.
  explicit Client(const std::string& socketPath = defaultSocketPath(),
                  std::chrono::milliseconds timeLimit = std::chrono::seconds(10));
  Client(Client&&) noexcept;
  Client& operator=(Client&&) noexcept;

  // Does not flush.
  ~Client();

  // Sends a request and returns its result, or throws RequestError. Events that come meanwhile are kept.
  nlohmann::json call(std::string_view method, const nlohmann::json& params);
  nlohmann::json call(std::string_view method);

  // What listeners see as the device of this client's input. Once, before it posts or subscribes.
  void nameDevice(std::string_view name);

  // Posts an event, waits until it has been dispatched, and returns its route.
  nlohmann::json post(const nlohmann::json& event);

  // Posts with no reply. Events gather in memory, and leave at 32 KiB, at flush(), or with the next call.
  // Throws RequestError only for an event that is too long for a line.
  void enqueue(const nlohmann::json& event);
  void flush();

  // The params of the next `event` notification, {"subscription": N, "event": ...}; or nothing, if none comes
  // within `wait`.
  std::optional<nlohmann::json> nextEvent(std::chrono::milliseconds wait);

  // Whether events came while a reply was awaited. They stay in memory until nextEvent() has given them.
  bool hasEvents() const;

  // For poll(). Wait on it only once nextEvent() has given nothing, since events may have been read already.
  int getDescriptor() const;

 private:
  class Stream;
  std::unique_ptr<Stream> _stream;
};

}  // namespace inputbus
