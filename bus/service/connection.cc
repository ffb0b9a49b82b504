#include "bus/service/connection.h"

#include <sys/socket.h>

#include <algorithm>
#include <boost/asio/post.hpp>

namespace inputbus::service {
namespace {

using boost::asio::posix::stream_descriptor;

// A client that sends this much while a subscriber is behind is flooding.
constexpr std::size_t kFloodBytes = std::size_t{32} << 10;
constexpr std::chrono::microseconds kFloodPause{500};

}  // namespace

Connection::Connection(stream_descriptor socket, boost::asio::io_context& context, Commons& commons, Set& all)
    : _context(context), _socket(std::move(socket)), _pause(context), _commons(commons), _all(all) {}

auto Connection::resumeAfter(bool& isWaiting) {
  isWaiting = true;
  return [self = shared_from_this(), &isWaiting](auto&&... /*error*/) {
    isWaiting = false;
    self->advance();
  };
}

void Connection::start(std::string name) {
  const auto wake = [&context = _context, weak = weak_from_this()] {
    boost::asio::post(context, [weak] {
      if (const auto self = weak.lock()) self->advance();
    });
  };
  _outbox = std::make_shared<Outbox>(_socket.native_handle(), _commons.options, _commons.tally, wake);
  _peer = std::make_unique<Peer>(_commons, std::move(name), _outbox);
  _all.insert(shared_from_this());
  ++_commons.tally->connections;
  advance();
}

void Connection::refuseMoreInput() {
  _isRefusingInput = true;
  shutdown(_socket.native_handle(), SHUT_RD);
  advance();
}

void Connection::closeWhenFlushed() {
  _closesWhenFlushed = true;
  advance();
}

void Connection::close() {
  if (!_peer) return;
  const auto self = shared_from_this();
  _outbox->close();
  _peer.reset();
  boost::system::error_code ignored;
  _socket.close(ignored);
  --_commons.tally->connections;
  _all.erase(self);
}

void Connection::advance() {
  if (!_peer) return;
  try {
    write();
    serve();
    const bool awaitsEvents = _peer->hasSubscriptions() && !_isOutputGone && !_closesWhenFlushed;
    if (isSettled() && !awaitsEvents && _outbox->backlog() == 0) close();
  } catch (const std::exception& error) {
    _commons.bus.warn(_peer->name() + " was disconnected: " + error.what());
    close();
  }
}

void Connection::serve() {
  if (_input == Input::Ended || _isReading || _isPaused || !_peer->serve(_lines)) return;
  if (_input == Input::AtEnd) {
    _input = Input::Ended;
    _peer->endInput();
    watchForHangUp();
  } else if (_outbox->backlog() > _outbox->limit() / 2 && !_isRefusingInput) {
    // It asks faster than it reads the replies. The write that is under way will advance.
  } else if (outrunsAReader()) {
    _pause.expires_after(kFloodPause);
    _pause.async_wait(resumeAfter(_isPaused));
  } else {
    read();
  }
}

void Connection::read() {
  _isReading = true;
  const std::span<char> space = _lines.space();
  _socket.async_read_some(
      boost::asio::buffer(space.data(), space.size()),
      [this, self = shared_from_this()](boost::system::error_code error, std::size_t count) {
        _isReading = false;
        _lines.commit(count);
        _bytesWhileReaderLags += count;
        if (error) {
          _lines.finish();
          _input = Input::AtEnd;
        }
        advance();
      });
}

// Without this, a burst from a file would push a healthy subscriber past its bound.
bool Connection::outrunsAReader() {
  if (_bytesWhileReaderLags < kFloodBytes && _commons.tally->backlogBytes != 0) return false;
  const bool someoneLags =
      _commons.tally->backlogBytes != 0 &&
      std::ranges::any_of(_all, [](const auto& other) { return other->_outbox->isLagging(); });
  if (!someoneLags) _bytesWhileReaderLags = 0;
  return someoneLags;
}

void Connection::write() {
  if (_isOutputGone || (_isWriting && !_outbox->hasOverflowed())) return;
  switch (_outbox->flush()) {
    case Outbox::State::Empty:
      break;
    case Outbox::State::HasMore:
      boost::asio::post(_context, resumeAfter(_isWriting));  // After the other connections' turns.
      break;
    case Outbox::State::Blocked:
      _socket.async_wait(stream_descriptor::wait_write, resumeAfter(_isWriting));
      break;
    case Outbox::State::Overflowed:
      ++_commons.tally->slowDisconnects;
      _commons.bus.warn(_peer->name() + " was disconnected: it is too slow, and its backlog of " +
                        std::to_string(_outbox->backlog()) + " unread bytes has reached the limit");
      [[fallthrough]];
    case Outbox::State::Broken:
      dropOutput();
  }
}

// What the client has sent is still read, to its end.
void Connection::dropOutput() {
  _isOutputGone = true;
  _outbox->discard();
  shutdown(_socket.native_handle(), SHUT_RDWR);
}

// The end of its input does not tell a client that has gone from one that only listens.
void Connection::watchForHangUp() {
  _socket.async_wait(stream_descriptor::wait_error,
                     [this, self = shared_from_this()](boost::system::error_code) {
                       if (!_peer) return;
                       dropOutput();
                       advance();
                     });
}

}  // namespace inputbus::service
