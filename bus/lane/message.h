#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "inputbus/core/payload.h"

namespace inputbus::detail {

// What lies in a lane: 48 plain bytes, so that moving one runs no user code. They are six words, so that a
// post can keep them in registers: built in memory, each post would wait for the stores of the one before.
struct [[gnu::may_alias]] Message {
  enum class Kind : std::uint8_t {
    // These take a place in the lane.
    Custom,       // head: InternedName*. body: the payload.
    Task,         // head: void (*)(void*). body: the function, as a payload.
    Input,        // head: Timestamp. body: RawInput.
    MergedInput,  // body: MergeCell*.
    // These need no room.
    Open,
    Cancel,  // head: CancelReason.
    Close,
    Probe,  // head: the Timestamp of the post that follows.
  };

  static constexpr std::uint8_t kKindMask = 0x07;
  static constexpr std::uint8_t kNameIsText = 0x08;  // head is a StoredName* instead.
  // The payload's bytes are a pointer into the lane's arena.
  static constexpr std::uint8_t kPayloadIsAway = 0x10;
  static constexpr std::uint8_t kIsPress = 0x20;
  static constexpr std::uint8_t kIsMove = 0x40;  // Moves the fingers or the cursor, and changes nothing else.
  static constexpr int kTicketShift = 8;

  template <class T>
  static constexpr bool kFitsInline = std::is_trivially_copyable_v<T> && sizeof(T) <= 24 && alignof(T) <= 8;

  Message() = default;
  explicit Message(Kind kind) : stamp(static_cast<std::uint8_t>(kind)), head{}, body{} {}

  std::uint64_t ticket() const { return stamp >> kTicketShift; }
  Kind kind() const { return static_cast<Kind>(stamp & kKindMask); }
  bool has(std::uint8_t flag) const { return (stamp & flag) != 0; }
  // A custom event whose payload, if any, lies in the message.
  bool isPlainCustom() const {
    return (stamp & 0xff & ~kNameIsText) == static_cast<std::uint8_t>(Kind::Custom);
  }

  // Whether it has the next ticket, and the same kind, flags and head.
  bool continues(const Message& previous) const {
    return stamp == previous.stamp + (1U << kTicketShift) && head == previous.head;
  }

  bool takesPlace() const { return kind() <= Kind::MergedInput; }

  template <class T>
  void setHead(const T& value) {
    static_assert(sizeof(T) <= sizeof(head));  // NOLINT(bugprone-sizeof-expression)
    head = wordOf<0>(value);
  }
  template <class T>
  T getHead() const {
    return read<T>(&head);
  }
  template <class T>
  void setBody(const T& value) {
    static_assert(sizeof(T) <= sizeof(body));  // NOLINT(bugprone-sizeof-expression)
    body = {wordOf<0>(value), wordOf<1>(value), wordOf<2>(value), wordOf<3>(value)};
  }
  template <class T>
  T getBody() const {
    return read<T>(body.data());
  }

  template <class T>
  void setInlinePayload(const T& value) {
    body = {wordOf<0>(&kPayloadType<T>), wordOf<0>(value), wordOf<1>(value), wordOf<2>(value)};
  }
  void setAwayPayload(PayloadRef payload) {
    stamp |= kPayloadIsAway;
    setBody(payload);
  }
  PayloadRef inlinePayload() { return {getBody<const PayloadType*>(), &body[1]}; }
  PayloadRef payload() { return has(kPayloadIsAway) ? getBody<PayloadRef>() : inlinePayload(); }

  std::uint64_t stamp;  // The ticket, above the flags and the kind.
  std::uint64_t head;
  std::array<std::uint64_t, 4> body;

 private:
  // NOLINTBEGIN(bugprone-sizeof-expression): T is often a pointer, and meant to be.
  template <std::size_t Index, class T>
  static std::uint64_t wordOf(const T& value) {
    static_assert(std::is_trivially_copyable_v<T>);
    constexpr std::size_t kOffset = Index * sizeof(std::uint64_t);
    std::uint64_t word = 0;
    if constexpr (!std::is_empty_v<T> && kOffset < sizeof(T)) {
      const auto* bytes = reinterpret_cast<const std::byte*>(std::addressof(value));
      std::memcpy(&word, bytes + kOffset, std::min(sizeof(word), sizeof(T) - kOffset));
    }
    return word;
  }

  template <class T>
  static T read(const std::uint64_t* words) {
    T value{};
    std::memcpy(static_cast<void*>(&value), words, sizeof(T));
    return value;
  }
  // NOLINTEND(bugprone-sizeof-expression)
};

static_assert(sizeof(Message) == 48 && std::is_trivial_v<Message>);

// Destroys what a message owns: its payload, and its share of the arena.
void destroyContents(Message& message) noexcept;

}  // namespace inputbus::detail
