#pragma once

#include <utility>  // Asio 1.74 uses std::exchange without it.

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/steady_timer.hpp>
#include <memory>
#include <set>

#include "bus/service/peer.h"

namespace inputbus::service {

// One client's socket: it decides when to read, write and close. For the server's thread.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  using Set = std::set<std::shared_ptr<Connection>>;

  // It is a member of `all` from start() until it closes.
  Connection(boost::asio::posix::stream_descriptor socket, boost::asio::io_context& context, Commons& commons,
             Set& all);

  void start(std::string name);

  // The steps of a server's stop: take only what has been sent already; then, when every connection is
  // settled, close as soon as the client has been sent everything.
  void refuseMoreInput();
  bool isSettled() const { return _input == Input::Ended && _peer->isSettled(); }
  void closeWhenFlushed();

  void close();

 private:
  enum class Input { Open, AtEnd, Ended };

  // Does whatever can be done now. Every wait ends here.
  void advance();
  void serve();
  void read();
  void write();
  void dropOutput();
  void watchForHangUp();
  bool outrunsAReader();

  // A completion handler that clears `isWaiting` and advances.
  auto resumeAfter(bool& isWaiting);

  boost::asio::io_context& _context;
  boost::asio::posix::stream_descriptor _socket;
  boost::asio::steady_timer _pause;
  Commons& _commons;
  Set& _all;
  LineBuffer _lines{kLongestLine};
  std::shared_ptr<Outbox> _outbox;
  std::unique_ptr<Peer> _peer;  // Null once closed.

  Input _input = Input::Open;
  bool _isReading = false;
  bool _isPaused = false;
  bool _isWriting = false;
  bool _isOutputGone = false;
  bool _isRefusingInput = false;
  bool _closesWhenFlushed = false;
  std::size_t _bytesWhileReaderLags = 0;
};

}  // namespace inputbus::service
