-- Three buttons and a modal dialog. Prints which button each tap pressed:
--
--   inputbus replay samples/taps.evemu --script examples/lua/menu.lua | grep ^tap

local director = cc.Director:getInstance()
local dispatcher = director:getEventDispatcher()
director:setDesignResolutionSize(1920, 1080, cc.ResolutionPolicy.EXACT_FIT)

local function isInside(node, touch)
  local size = node:getContentSize()
  return cc.rectContainsPoint(cc.rect(0, 0, size.width, size.height), node:convertTouchToNodeSpace(touch))
end

-- The node takes the touches that begin inside it, and keeps them from whatever lies below.
local function catchTouches(node, onLift)
  local listener = cc.EventListenerTouchOneByOne:create()
  listener:setSwallowTouches(true)
  listener:setHitTestEnabled(true)
  listener:registerScriptHandler(function() return true end, cc.Handler.EVENT_TOUCH_BEGAN)
  listener:registerScriptHandler(onLift, cc.Handler.EVENT_TOUCH_ENDED)
  dispatcher:addEventListenerWithSceneGraphPriority(listener, node)
end

local function addButton(parent, name, x, y, action)
  local button = cc.Node:create()
  button:setName(name)
  button:setContentSize(cc.size(360, 240))
  button:setAnchorPoint(cc.p(0.5, 0.5))
  button:setPosition(x, y)
  parent:addChild(button)
  catchTouches(button, function(touch)
    if not isInside(button, touch) then return print("tap: slid off " .. name) end
    print("tap: " .. name)
    if action then action() end
  end)
end

local scene = cc.Scene:create()
scene:setName("Background")
catchTouches(scene, function() print("tap: no button") end)

-- A layer covers the screen, so nothing below the dialog hears a touch.
local function askToQuit()
  local dialog = cc.Layer:create()
  dialog:setName("Dialog")
  catchTouches(dialog, function() print("tap: blocked by the dialog") end)
  addButton(dialog, "Yes", 760, 380, function()
    dialog:removeFromParent()
    dispatcher:dispatchCustomEvent("quit", { confirmed = true })
  end)
  addButton(dialog, "No", 1160, 380, function() dialog:removeFromParent() end)
  scene:addChild(dialog, 10)
end

addButton(scene, "Play", 400, 780)
addButton(scene, "Options", 960, 780)
addButton(scene, "Quit", 1520, 780, askToQuit)
director:runWithScene(scene)
