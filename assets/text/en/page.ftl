# What the web page says while the game is not running.

page-title = Minofall
page-description = A falling-block game with exact rules and instant controls.
page-loading = Loading…
page-starting = Starting…
page-updating = Fetching the new version…
page-reload = Reload
page-no-script = Minofall needs JavaScript. Turn it on and reload the page.
page-no-webgl2 = Minofall needs WebGL2, and this browser does not offer it. Turn on hardware acceleration in the browser’s settings, or try another browser.
page-download-failed = The game could not be downloaded. Check your connection and reload the page.
page-stopped = The game has stopped. Reload the page to continue from your last save.
