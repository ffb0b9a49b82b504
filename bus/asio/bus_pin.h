#pragma once

namespace inputbus {

class Bus;

namespace detail {

class BusContext;

// Keeps a bus from being destroyed while it lives, if the bus is still there.
class BusPin {
 public:
  explicit BusPin(BusContext& context);
  BusPin(const BusPin&) = delete;
  BusPin& operator=(const BusPin&) = delete;
  ~BusPin();

  // Null if the bus has gone.
  Bus* get() const { return _bus; }

 private:
  BusContext& _context;
  Bus* _bus;
};

}  // namespace detail
}  // namespace inputbus
