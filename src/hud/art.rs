//! Defines the small pictures on the menus' cards, which are drawn with the game's own blocks.

/// A picture, as rows of letters from top to bottom. A capital letter is a block in that piece's colour, `G` is a grey
/// block, a lower-case letter is a ghost block, and a dot is empty.
pub type Art = &'static [&'static str];

/// Declares a constant for each picture. A macro is used so that rustfmt keeps each row on its own line.
macro_rules! pictures {
    ($($name:ident = $($row:literal)*;)*) => { $(pub const $name: Art = &[$($row),*];)* };
}

pictures! {
    STACK =
        "...TTT..."
        "....T...."
        "........."
        "I........"
        "IOOtttSSL"
        "IOOJtSSZL"
        "IJJJ.ZZLL";
    JIGSAW =
        "...TTT..."
        "....T...."
        "........."
        "GGG...GGG"
        "GGGG.GGGG"
        "GG.GGGG.G"
        "GGGGGGGGG";
    OPENER =
        ".......J.."
        "L..ZZ.SJJJ"
        "LtttZZSSOO"
        "LLtIIIISOO";
    PACKED =
        "LLLIiiiiSS"
        "LOOItttSST"
        "JOOIjtZZTT"
        "JJJIjjjZZT";
    BOOK =
        ".OOO.OOO."
        "OGGOOOGGO"
        "OOOOLOOOO"
        "OGGOLOGGO"
        "OOOOLOOOO"
        "LLLLLLLLL";
    SUMMIT =
        "......GZZ"
        "......GZZ"
        "......G.."
        "......III"
        "....JJIII"
        "..TTJJIII"
        "SSTTJJIII";
    BOLT =
        "....OO."
        "...OO.."
        "..OO..."
        ".OOOOO."
        "...LL.."
        "..LL..."
        ".LL....";
    HOURGLASS =
        "GGGGGGG"
        ".TTTTT."
        "..TTT.."
        "...T..."
        "..ttt.."
        ".tTTTt."
        "GGGGGGG";
    SHAFT =
        "...LL...."
        "....L...."
        "....L...."
        "GGGG.GGGG"
        "GG.GGGGGG"
        "GGGGGG.GG"
        "G.GGGGGGG";
    CROWN =
        "Z...Z...Z"
        "O...O...O"
        "OO.OOO.OO"
        "OOOOOOOOO"
        "OOZOOOZOO"
        "LLLLLLLLL";
    HEART =
        "..ZZ.ZZ.."
        ".ZZZZZZZ."
        "..ZZZZZ.."
        "...ZZZ..."
        "....Z...."
        "GG.GGGGGG"
        "GGGGGG.GG";
    PHANTOM =
        "...SS...."
        "..SS....."
        "........."
        "i......oo"
        "ij...t.oo"
        "ij..tttzz"
        "ijj.lllzz";
    WELL =
        "JJ.SS.JJ"
        "JJSS..JJ"
        "JJ....JJ"
        "JJ....JJ"
        "JJ....JJ"
        "JJO...JJ"
        "JJOO..JJ";
    BONSAI =
        "..SSSS..."
        ".SSSSSS.."
        "SSS.L.SSS"
        "....LLSSS"
        "...LL...."
        "...L....."
        ".GGGGGGG.";
    GAMEPAD =
        "GGGGGGGGGGG"
        "GG.GGGGGGGG"
        "G...GGGZGZG"
        "GG.GGGGGGGG"
        "GGGGGGGGGGG";
    PLAIN =
        "...OO.."
        "...OO.."
        "......."
        "......."
        "JJ.oo.."
        "JJJoo.J"
        "JJJJJJJ";
    SLIDERS =
        "..I......"
        "GGIGGGGGG"
        "..I...O.."
        "GGGGGGOGG"
        "....T.O.."
        "GGGGTGGGG"
        "....T....";
    SWORDS =
        "I.....Z"
        ".I...Z."
        "..I.Z.."
        "...T..."
        "G.Z.I.G"
        ".G...G."
        "L.G.G.L";
    PEOPLE =
        ".II...ZZ."
        ".II...ZZ."
        "........."
        "IIII.ZZZZ"
        "IIII.ZZZZ"
        "IIII.ZZZZ";
    ROBOT =
        "....Z...."
        "....G...."
        ".GGGGGGG."
        "GGIGGGIGG"
        "GGGGGGGGG"
        ".GG...GG."
        ".GGGGGGG.";
    GLOBE =
        "..JJJ.."
        ".SSJJJ."
        "SSSJJSS"
        "JSJJSSS"
        "JSJJJSJ"
        ".JJJJS."
        "..JJJ..";
    BULB =
        "..OOO.."
        ".OOOOO."
        ".OOLOO."
        ".OOLOO."
        "..OOO.."
        "..GGG.."
        "...G...";
    LENS =
        ".TTT..."
        "TiiiT.."
        "TiiiT.."
        "TiiiT.."
        ".TTTG.."
        ".....G."
        "......G";
    TARGET =
        "..ZZZ.."
        ".Z...Z."
        "Z..O..Z"
        "Z.OOO.Z"
        "Z..O..Z"
        ".Z...Z."
        "..ZZZ..";
    ARROWS =
        "..I...S.."
        ".II...SS."
        "IIII.SSSS"
        ".II...SS."
        "..I...S..";
    BOOKMARK =
        "LLLLL"
        "LLOLL"
        "LOOOL"
        "LLOLL"
        "LLLLL"
        "LL.LL"
        "L...L";
    HOUSE =
        "...Z..."
        "..ZZZ.."
        ".ZZZZZ."
        "ZZZZZZZ"
        ".OOOOO."
        ".OO.OO."
        ".OO.OO.";
    KEY =
        ".SS......"
        "S..SSSSSS"
        "S..S..S.S"
        ".SS...S.S";
    SUN =
        "L..L..L"
        "..OOO.."
        ".OOOOO."
        "LOOOOOL"
        ".OOOOO."
        "..OOO.."
        "L..L..L";
    PODIUM =
        "....O...."
        "........."
        "...OOO..."
        "GGGOOO..."
        "GGGOOOLLL"
        "GGGOOOLLL";
    PERSON =
        "..TTT.."
        "..TTT.."
        "..TTT.."
        "......."
        ".TTTTT."
        "TTTTTTT"
        "TTTTTTT";
    SNAIL =
        "....LLLL."
        "S.SLOOOOL"
        "S.SLOLLOL"
        "SSSLOLOOL"
        "SSSLOLLL."
        ".SSSSSSSS";
    CHICK =
        "..OOO...."
        "..O.OO..."
        "LLOOOO..O"
        "..OOOOOOO"
        "..OOOOOO."
        "...OOOO.."
        "...L.L...";
    FROG =
        "SSS...SSS"
        "SOSSSSSOS"
        "SSSSSSSSS"
        "S.......S"
        ".SSSZSSS."
        "SS.SSS.SS";
    CRAB =
        "Z.Z...Z.Z"
        "ZZZ...ZZZ"
        ".Z.O.O.Z."
        ".ZZZZZZZ."
        "..ZZZZZ.."
        ".Z.Z.Z.Z."
        "Z.......Z";
    CAT =
        "T.......T"
        "TT.....TT"
        "TTTTTTTTT"
        "TTOTTTOTT"
        "TTTTZTTTT"
        ".TT.T.TT."
        "..TTTTT..";
    FOX =
        "L.......L"
        "LL.....LL"
        "LLLLLLLLL"
        "LL.LLL.LL"
        ".OOLLLOO."
        "..OOLOO.."
        "....G....";
    OWL =
        "J.......J"
        "JJJJJJJJJ"
        "JOOOJOOOJ"
        "JO.OJO.OJ"
        "JOOOLOOOJ"
        ".JJJLJJJ."
        "..L...L..";
    SHARK =
        ".....I..."
        "....II..I"
        ".IIIIII.I"
        "II.IIIII."
        "IIIIIII.I"
        "..GGII..I"
        ".GGG.I...";
    DRAGON =
        ".....O..O"
        "....SSSO."
        "SSSSSZSS."
        "SSSSSSSSO"
        "L....SSS."
        "ZLSSSSSSO"
        "L....SSS.";
    PHOENIX =
        "Z...O...Z"
        "ZZ.OOL.ZZ"
        "LZZ.O.ZZL"
        ".LZZOZZL."
        "..LLOLL.."
        "...ZLZ..."
        "..Z.L.Z..";
}
