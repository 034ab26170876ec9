#pragma once

#include <kouten/renderer/events.h>
#include <kouten/renderer/frame.h>
#include <kouten/renderer/renderer.h>
#include <kouten/renderer/window.h>
