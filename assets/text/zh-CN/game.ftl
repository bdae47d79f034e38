game-name = Minofall
game-motto = 规则精确，操作即时。

## Words that many screens share

on = 开
yes = 是
no = 否
off = 关
start = 开始
unit-millis = { $count } 毫秒
switch-auto = 跟随系统
switch-on = 开
switch-off = 关
hint-move = 移动
hint-select = 确认
hint-change = 调整
hint-back = 返回
hint-shift = 移动
hint-turn = 旋转

## Title

title-continue = 继续游戏
title-play = 开始游戏
title-modes = 模式
title-records = 纪录
title-history = 回放
title-settings = 设置
title-quit = 退出

## Modes

mode-marathon = 马拉松
mode-sprint = 竞速
mode-ultra = 限时打分
mode-dig = 挖掘
mode-zen = 禅
mode-nes = NES 经典
mode-simple = 简易
mode-custom = 自定义
mode-versus = 对战
about-marathon = 每消十行，下落就更快一些。尽力拿到高分。
about-sprint = 以最快的速度消完目标行数，计时精确到毫秒。
about-ultra = 两分钟内争取最高分。T 旋和背靠背得分最多。
about-dig = 与时间赛跑，挖穿一行行垃圾行。
about-zen = 没有目标，也不会输：堆满后场地自动清空。可在暂停菜单中结束。
about-nes = 逐帧还原 1989 年的规则。没有暂存、影子、硬降和踢墙。
about-simple = 编程教程里的朴素玩法：随机出块，一个预览，没有暂存。
about-custom = 自己决定场地和规则。自定义对局会保存回放，但不计入排行。
goal-none = 无尽
goal-lines = { $count } 行
goal-garbage = { $count } 行垃圾行
variant-with-level = { $goal }，{ $level } 级起步
bot-watch = 观看机器人

## Versus

versus-ladder = 挑战机器人
versus-two-people = 双人对战
versus-two-bots = 机器人互搏
versus-against-program = 挑战外部程序
versus-you = 你
versus-bot = { $level } 级机器人
versus-program = 外部程序
versus-player = 玩家 { $number }
versus-rounds = 获胜局数
versus-level = 等级
versus-left-level = 左方等级
versus-right-level = 右方等级
versus-beaten = 已战胜的最高等级
versus-slips = 失误率
versus-cunning = 会用 T 旋
versus-attack = 攻击倍率
versus-start-rows = 初始垃圾行
help-ladder = 共十级，从温和的入门对手到全力以赴的机器人。消行即可向对方发送垃圾行。
help-two-people = 可共用一个键盘、各用一个手柄，或一人键盘一人手柄。双方的方块顺序相同。
help-two-bots = 选择两个等级，观看它们对战。
help-program = 任何支持 Tetris Bot Protocol 的程序都能以当前等级的速度上场。请在 settings.toml 的 [versus] 下用 `program` 写明它的命令行。
help-contestant = 这位玩家的按键、手感和让子设置。
help-attack = 按比例调整这位玩家发送和抵消的行数。可为较强的一方调低。
help-start-rows = 这位玩家每局开始时已有的垃圾行数。
join-title = 请入座
join-waiting = 按 { $key }，或按手柄的 A
join-keyboard = 已就绪：键盘 ✓
join-pad = 已就绪：手柄 ✓
round-won = 本局胜者：{ $name }
round-drawn = 平局
round-broken-off = 本局中断
round-dropout = 外部程序已退出：{ $cause }。
match-won = 比赛胜者：{ $name }
match-next-round = 下一局
match-again = 再战一场
match-next-level = 下一级
match-level-beaten = 已战胜第 { $level } 级！
outcome-won = 胜
outcome-lost = 负
outcome-playing = 未完成

## Custom games

rule-base = 规则
rule-goal = 目标
rule-level = 起始等级
rule-width = 宽度
rule-height = 高度
rule-kicks = 踢墙
rule-randomizer = 出块方式
rule-previews = 预览数量
rule-hold = 暂存
rule-ghost = 影子
rule-gravity = 重力
rule-leveling = 升级条件
rule-scoring = 计分
rule-lock-delay = 锁定延迟
rule-entry-delay = 出块延迟
rule-fixed-seed = 固定种子
rule-seed = 种子
base-modern = 现代
base-simple = 简易
base-nes = NES
kicks-srs = SRS
kicks-srs-plus = SRS+
kicks-sideways = 横移两格
kicks-nudge = 横移一格
kicks-none = 无
randomizer-bag = 七块一包
randomizer-uniform = 完全随机
randomizer-nes = NES
gravity-modern = 现代
gravity-simple = 简易
gravity-brisk = 轻快
gravity-geometric = 等比
gravity-steady = 恒定
gravity-nes = NES
leveling-lines = 每 10 行
leveling-score = 每 1,000 分
leveling-nes = 同 NES
leveling-fixed = 不升级
scoring-modern = 现代
scoring-simple = 简易
scoring-flat = 每行 100 分
scoring-nes = NES
lock-on-step = 无
help-base = 更换规则后，下面各项会恢复为该规则的默认值。
help-kicks = 原地转不动时，方块可以挪到哪里。SRS+ 让 I 块左右对称。
help-gravity-modern = 1 级每秒一格，19 级起直接落地。
help-gravity-simple = 每格 1,000 毫秒，每级减少 80 毫秒，最快 80 毫秒。
help-gravity-brisk = 每格 500 毫秒，每级减少 50 毫秒，最快 100 毫秒。
help-gravity-geometric = 每格 1,000 毫秒，每级乘以 0.85。
help-gravity-steady = 任何等级都是每格 500 毫秒。
help-gravity-nes = 从 0 级的每格 48 帧，到 29 级的每格一帧。
help-lock-delay = 方块落地后多久锁定。设为“无”时，下一次落不下去就锁定。
help-seed = 固定种子后，每局的出块顺序都相同。
help-typing = 直接输入数字，按 Backspace 删除一位。

## Records and replays

records-mode = 模式
records-best = 最佳成绩
records-none = 还没有成绩。
lifetime = 生涯总计
chart-scores = 最近 { $count } 局的分数
chart-times = 最近 { $count } 局的用时
chart-height = 堆叠高度
chart-peak = 最高 { $value }
history-open = 打开文件…
history-page = 页码
history-abandoned = 中途放弃。
history-pruned = 这局的回放已不再保留。
help-open = 也可以把回放文件拖进窗口。
unranked-custom = 不计入排行：自定义规则。
unranked-seed = 不计入排行：指定了种子。
unranked-take-over = 不计入排行：从回放中接手。
unranked-undo = 不计入排行：使用了撤销。
unranked-bot = 不计入排行：由机器人操作。
unranked-hint = 不计入排行：使用了提示。
viewer-preparing = 正在载入对局
viewer-play = 播放
viewer-pause = 暂停
viewer-previous = 上一块
viewer-next = 下一块
viewer-slower = 减速
viewer-faster = 加速
viewer-take-over = 从这里接手
viewer-export = 导出
viewer-file-kind = Minofall 回放

## Figures

figure-score = 分数
figure-level = 等级
figure-lines = 行数
figure-garbage = 垃圾行
figure-time = 时间
figure-pieces = 块数
figure-games = 局数
figure-pace = 每秒块数
figure-keys = 每块按键
figure-attack = 每分钟攻击
figure-faults = 多余操作
count-singles = 消一
count-doubles = 消二
count-triples = 消三
count-quads = 消四
count-spins = T 旋
count-back-to-backs = 背靠背
count-perfects = 全消
count-combo = 最高连击

## In the game

hud-hold = 暂存
hud-next = 下一块
hud-go = 开始
hud-split = 分段
call-lines-1 = 消一
call-lines-2 = 消二
call-lines-3 = 消三
call-lines-4 = 消四
call-spin = T 旋
call-mini = 迷你 T 旋
call-back-to-back = 背靠背
call-combo = { $count } 连击
call-perfect = 全消
call-level = 等级 { $level }
guide-goal = 填满一行即可消除。
guide-drag = 左右拖动
guide-tap = 点左侧或右侧
guide-drag-down = 向下拖动
guide-flick = 向下快划
guide-swipe-up = 向上划
touch-hold = 暂存
touch-drop = 硬降
touch-cw = 右转
touch-ccw = 左转
debug-overlay =
    方块 { $piece }，位置 { $position }，朝向 { $rotation }
    时刻 { $tick }
    重力 { $gravity } µs
    锁定 { $lock } ms，重置 { $resets }
    距下次移动 { $shift } ms
debug-frame = 帧时间 { $millis } ms
pause-title = 已暂停
pause-resume = 继续
pause-finish = 结束本局
pause-hint = 显示提示
pause-leave = 保存并退出
result-won = 完成
result-lost = 游戏结束
result-again = 再来一局
result-watch = 观看回放
result-leave = 回到标题
result-first-best = 你的第一个纪录！
result-new-best = 新纪录！之前是 { $best }。
result-place = 个人第 { $place } 名。最佳成绩是 { $best }。
result-best = 最佳成绩是 { $best }。

## Fumen

fumen-page = 第 { $page } 页，共 { $count } 页
fumen-too-large = 文本超过了 1 MB 的上限。
fumen-not-found = 文本中没有 fumen。它应以 v115@ 或 v110@ 开头；如果是短链接，请先打开，再复制跳转后的地址。
fumen-version = 这个 fumen 的版本是 { $found }，而 Minofall 只能读取 115 和 110。
fumen-empty = 这个 fumen 没有任何页面。
fumen-bad-character = 这个 fumen 含有不该出现的字符 { $found }。
fumen-cut-short = 这个 fumen 在第 { $page } 页中途结束。是否没有复制完整？
fumen-bad-field = 这个 fumen 第 { $page } 页的场地已损坏。
fumen-piece-outside = 这个 fumen 第 { $page } 页的方块在场地之外。
fumen-too-many-pages = 这个 fumen 超过了 { $limit } 页的上限。
fumen-does-not-fit = 第 { $page } 页无法写成 fumen：它的场地宽 10 格、高 23 格。
fumen-long-comment = 第 { $page } 页的注释太长，无法写入 fumen。

## Settings

settings-handling = 手感
settings-keyboard = 键盘
settings-devices = 手柄与触屏
settings-pad = 手柄按键
settings-dead-zone = 摇杆死区
settings-touch = 触屏操作
settings-look = 外观
settings-display = 窗口
settings-effects = 音效音量
settings-music = 音乐音量
settings-mute = 静音
settings-language = 语言
settings-reset = 恢复默认
settings-folder = 纪录和回放保存在 { $folder }
settings-in-browser = 设置、纪录和回放都保存在这个浏览器里。
help-handling = 按住按键时方块移动得多快，可以当场试玩。
help-keyboard = 每个操作最多可绑定四个键。
help-devices = 手柄按键、摇杆，以及触屏上用手势还是按钮。
help-look = 方块皮肤、色盲图案、对比度、动效和文字大小。
help-display = 全屏与帧率。
help-pad = 每个操作最多可绑定四个按键。
help-dead-zone = 左摇杆要推多远才算数。
help-touch-gestures = 拖动来移动，点按来旋转，向下拖动软降，向下快划硬降，向上划暂存。
help-touch-buttons = 每个操作在屏幕上都有一个按钮。
touch-gestures = 手势
touch-buttons = 按钮
language-auto = 跟随系统
language-en = English
language-zh = 简体中文
reset-question = 所有设置和按键都会恢复默认，纪录和回放不受影响。
reset-cancel = 取消
reset-confirm = 全部恢复
look-skin = 方块皮肤
look-patterns = 图案
look-contrast = 高对比度
look-motion = 减少动效
look-scale = 文字大小
skin-bevel = 立体
skin-flat = 扁平
skin-retro = 8 位像素
help-patterns = 每种方块带有各自的图案，不靠颜色也能分辨。
help-motion = 去掉碎片、拖尾、弹跳和滑动效果。
display-fullscreen = 全屏
display-vsync = 垂直同步
display-cap = 帧率上限
help-fullscreen = 让游戏占满整个屏幕。
help-vsync = 关闭后按键响应更快，但画面可能撕裂。
help-cap = 关闭垂直同步时每秒最多绘制多少帧。
handling-try = 试一试
handling-stop = 结束试玩
handling-das = DAS
handling-arr = ARR
handling-sdf = SDF
handling-dcd = DCD
handling-keep-charge = 保留蓄力
handling-initial-rotation = 提前旋转
handling-initial-hold = 提前暂存
handling-guard = 防误硬降
handling-instant = 瞬间
help-try = 用你自己的按键在这块场地上试玩。NES 经典模式有固定的手感。
help-das = 自动移动延迟：按住方向键多久后开始连续移动。可以直接输入数字。
help-arr = 自动移动间隔：连续移动时每格的间隔。为 0 时直接贴墙。
help-sdf = 软降倍率：比重力快多少倍。为 0 时直接落地。
help-dcd = 自动移动暂停：方块出现或旋转后，连续移动暂停多久。
help-keep-charge = 松开一个方向后，仍按住的另一个方向不必重新等待 DAS。
help-initial-rotation = 按住旋转键，下一块出现时就已转好。
help-initial-hold = 按住暂存键，下一块出现时立即交换。
help-guard = 方块自行锁定后，这段时间内的硬降会被忽略。
control-left = 左移
control-right = 右移
control-soft-drop = 软降
control-hard-drop = 硬降
control-cw = 顺时针旋转
control-ccw = 逆时针旋转
control-half = 旋转 180°
control-hold = 暂存
control-pause = 暂停
control-restart = 重新开始
control-hint = 提示
control-mute = 静音
control-fullscreen = 全屏
control-debug = 调试信息
keys-press-key = 请按一个键…
keys-press-button = 请按按键，或稍等取消…
keys-none = 无
keys-clear = 清除
keys-reset = 恢复默认按键
keys-conflict = { $key } 同时用于“{ $other }”
help-keys = 选中一个操作，再按下要添加的按键。按下已绑定的按键则会解除绑定。

## Notices

notice-stand-in = 无法读取 { $file }：{ $cause }。该文件保持原样，暂时改用 { $other }。
notice-unreadable = 无法读取 { $file }：{ $cause }。该文件保持原样，相关更改不会保存。
notice-cannot-write = 无法写入 { $file }：{ $cause }。你可以继续游戏。
notice-cannot-open = 无法打开 { $file }：{ $cause }。
notice-unknown-keys = { $file } 中的这些字段已被忽略：{ $keys }。
notice-bad-line = 已忽略 settings.toml 第 { $line } 行：{ $detail }。
notice-bad-setting = 已忽略 settings.toml 中的 { $name }：{ $detail }。
notice-unknown-setting = settings.toml：没有名为 { $name } 的设置。
notice-exported = 已保存为 { $file }。
cause-too-large = 文件超过了 { $mebibytes } MiB 的上限
cause-newer = 它来自更新版本的 Minofall（格式 { $version }）
cause-invalid = 内容有误（{ $detail }）
cause-other = 系统报告错误（{ $detail }）
cause-full = 存储空间已满
cause-denied = 没有权限
cause-missing = 文件已不存在
request-bad-choice = { $name } 必须是 { $choices } 之一，而不是“{ $value }”。
request-bad-number = { $name } 必须是 { $min } 到 { $max } 之间的整数，而不是“{ $value }”。
request-not-in-versus = 对战中不能设置 { $name }。

## The command line

report-playing = 进行到 { $time }，尚未结束
report-won = 在 { $time } 获胜
report-lost = 在 { $time } 落败
report-attack = 攻击
fatal-no-window = 这个版本没有窗口。请用默认特性重新构建，或运行 `minofall --help` 查看可用的功能。
fatal-no-display = 没有可用的显示器，无法打开窗口。请在桌面会话中启动 Minofall（需要设置 DISPLAY 或 WAYLAND_DISPLAY）；`minofall replay` 不需要显示器。
fatal-no-library = 缺少窗口所需的系统库（{ $detail }）。请运行 scripts/play，它会自动安装。
fatal-no-gpu = 没有找到可用的显卡。请安装显卡的 Vulkan 驱动，或 Mesa 的软件驱动（Debian 上是 mesa-vulkan-drivers），然后重新启动 Minofall。
fatal-graphics = 显卡驱动出错。请更新驱动后重新启动 Minofall；进行中的对局可以继续。
fatal-asset = 内置的图片或字体已损坏（{ $detail }）。请重新获取 Minofall，或恢复 assets/ 后重新构建。
fatal-crash = Minofall 因自身故障而停止（{ $detail }）。请重新载入页面；进行中的对局可以继续。
