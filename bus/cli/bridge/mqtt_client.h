#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "bus/cli/bridge/bridge_options.h"
#include "bus/cli/bridge/dialect.h"
#include "bus/cli/bridge/message_queue.h"
#include "bus/cli/bridge/serial.h"

struct mosquitto;
struct mosquitto_message;
struct mqtt5__property;

namespace inputbus::bridge {

// One connection to a broker through libmosquitto, for one thread. Its queue has no bound, so callers give it
// only a little at a time. Once the connection has failed or ended, calls throw std::runtime_error.
class MqttClient {
 public:
  struct Delivery {
    std::string topic;
    std::string_view payload;
    bool isRetained = false;
    std::optional<Serial> serial;
    std::vector<std::uint32_t> subscriptionIds;
  };

  // Called from connect() and step(). It must not call back.
  class Listener {
   public:
    virtual void onMessage(const Delivery& delivery) = 0;

    // To a publish or a subscribe. `refusal` is null if it was accepted. At QoS 0, written counts as
    // accepted.
    virtual void onAnswer(int id, const char* refusal) = 0;

   protected:
    ~Listener() = default;
  };

  struct Terms : Dialect {
    bool isResumed = false;  // The broker still had this client's session.
    bool hasSubscriptionIds = false;
    std::uint32_t maxPacketSize = UINT32_MAX;
  };

  // Does not connect. Throws std::invalid_argument for options that libmosquitto refuses.
  MqttClient(const BrokerOptions& options, const Dialect& dialect, const Message& will, Listener& listener,
             Loop& loop);
  MqttClient(const MqttClient&) = delete;
  MqttClient& operator=(const MqttClient&) = delete;

  // Throws Refusal if the broker will not have it. `givesUp` is called on any thread.
  void connect(const std::function<bool()>& givesUp);
  const Terms& terms() const { return _terms; }

  // Nothing is written before the next step(). Those that return an int give the ID of their answer.
  // MQTT 3.1.1 leaves the serial out.
  bool fits(const Message& message, std::optional<Serial> serial = {}) const;
  int publish(const Message& message, std::optional<Serial> serial = {});
  int retain(const Message& message);
  int subscribe(const std::string& filter, std::uint32_t subscriptionId = 0);
  void unsubscribe(const std::string& filter);

  // Waits until the socket is ready, the loop is woken or it is time, and then reads and writes what it can.
  void step(Clock::time_point deadline);

  // Writes what is left and takes no more messages. Unless `isPolite`, the broker publishes the will.
  void close(bool isPolite, Clock::time_point deadline);

 private:
  void configure(const Message& will);
  void setCallbacks();
  void onConnect(int code, int flags, const mqtt5__property* properties);
  void onMessage(const mosquitto_message& message, const mqtt5__property* properties);
  void onAnswer(int id, int code);
  int send(const Message& message, bool isRetained, std::optional<Serial> serial);
  void keepAlive();
  void check(int result) const;

  const BrokerOptions& _options;
  const std::string _willTopic;
  Listener& _listener;
  Loop& _loop;
  Terms _terms;
  std::optional<int> _connectCode;
  std::string _cause;  // Of a failure, where it is known better than libmosquitto's code tells.
  std::map<int, std::size_t> _unansweredBytes;
  Clock::time_point _lastRead;
  Clock::time_point _lastWrite;
  std::unique_ptr<mosquitto, void (*)(mosquitto*)> _client;
};

}  // namespace inputbus::bridge
