#pragma once

// Lets handlers that were written for cocos2d-x, version 2 or 3, compile. See docs/porting.md.

#include <functional>
#include <memory>

#include "inputbus/inputbus.h"

namespace cocos2d {

using namespace inputbus;

using Point = Vec2;

// The download classes live here in cocos2d-x.
namespace extension {
using inputbus::EventAssetsManagerEx;
using inputbus::EventListenerAssetsManagerEx;
}  // namespace extension

// Version 2.
using CCDirector = Director;
using CCEvent = Event;
using CCLayer = Layer;
using CCNode = Node;
using CCPoint = Vec2;
using CCRect = Rect;
using CCScene = Scene;
using CCSet = TouchSet;
using CCSetIterator = TouchSet::iterator;
using CCSize = Size;
using CCStandardTouchDelegate = TouchDelegate;
using CCTargetedTouchDelegate = TouchDelegate;
using CCTouch = Touch;
using CCTouchDelegate = TouchDelegate;
using CCTouchDispatcher = TouchDispatcher;

inline constexpr Touch::DispatchMode kCCTouchesAllAtOnce = Touch::DispatchMode::ALL_AT_ONCE;
inline constexpr Touch::DispatchMode kCCTouchesOneByOne = Touch::DispatchMode::ONE_BY_ONE;
inline constexpr int kCCMenuHandlerPriority = -128;
inline constexpr Vec2 CCPointZero;

// NOLINTBEGIN(readability-identifier-naming)
constexpr Vec2 ccp(float x, float y) { return {x, y}; }
constexpr Vec2 ccpAdd(const Vec2& a, const Vec2& b) { return a + b; }
constexpr Vec2 ccpSub(const Vec2& a, const Vec2& b) { return a - b; }
constexpr Vec2 ccpMult(const Vec2& vector, float factor) { return vector * factor; }
inline float ccpDistance(const Vec2& a, const Vec2& b) { return a.distance(b); }
constexpr Vec2 CCPointMake(float x, float y) { return {x, y}; }
constexpr Size CCSizeMake(float width, float height) { return {width, height}; }
constexpr Rect CCRectMake(float x, float y, float width, float height) { return {x, y, width, height}; }
// NOLINTEND(readability-identifier-naming)

}  // namespace cocos2d

#define USING_NS_CC using namespace cocos2d
#define USING_NS_CC_EXT using namespace cocos2d::extension
#define NS_CC_BEGIN namespace cocos2d {
#define NS_CC_END }
#define CC_UNUSED_PARAM(parameter) static_cast<void>(parameter)

// NOLINTBEGIN(bugprone-macro-parentheses): a member's name and a type cannot take them.

// A callback of N arguments that calls `method` on `target`. Any further arguments follow the callback's own.
#define CC_CALLBACK_0(method, target, ...) std::bind(&method, target __VA_OPT__(, ) __VA_ARGS__)
#define CC_CALLBACK_1(method, target, ...) \
  CC_CALLBACK_0(method, target, std::placeholders::_1 __VA_OPT__(, ) __VA_ARGS__)
#define CC_CALLBACK_2(method, target, ...) \
  CC_CALLBACK_1(method, target, std::placeholders::_2 __VA_OPT__(, ) __VA_ARGS__)
#define CC_CALLBACK_3(method, target, ...) \
  CC_CALLBACK_2(method, target, std::placeholders::_3 __VA_OPT__(, ) __VA_ARGS__)

// Defines Type::create(), which returns null if init() fails. The constructor and destructor may be private.
#define CREATE_FUNC(Type)                                                      \
  static std::shared_ptr<Type> create() {                                      \
    std::shared_ptr<Type> made(new Type(), [](Type* dying) { delete dying; }); \
    return made->init() ? made : nullptr;                                      \
  }

// NOLINTEND(bugprone-macro-parentheses)
