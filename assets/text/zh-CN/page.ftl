# What the web page says while the game is not running.

page-title = Minofall
page-description = 一款规则精确、操作即时响应的方块下落游戏。
page-loading = 正在加载…
page-starting = 正在启动…
page-updating = 正在获取新版本…
page-reload = 重新加载
page-no-script = Minofall 需要 JavaScript。请启用后重新加载页面。
page-no-webgl2 = Minofall 需要 WebGL2，但此浏览器未提供。请在浏览器设置中开启硬件加速，或换用其他浏览器。
page-download-failed = 游戏下载失败。请检查网络连接，然后重新加载页面。
page-stopped = 游戏已停止运行。请重新加载页面，从上次的存档继续。
