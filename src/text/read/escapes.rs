//! Decodes the `\u265b` that JSON encoders write for a mark such as `♛`.

use super::phrase::Phrase;
use super::token::{Gap, Token, TokenKind, text};

/// Replaces each run of tokens that starts with valid `\u` escapes by the characters that it stands for.
pub fn decode_escapes(phrase: &mut Phrase) {
    let (mut decoded, mut rest) = (Vec::with_capacity(phrase.tokens.len()), &phrase.tokens[..]);
    while let [first, tail @ ..] = rest {
        let is_escape = first.is('\\') && tail.first().is_some_and(|next| next.is('u'));
        let is_in_run = |token: &&Token| is_escape && token.gap == Gap::NONE && !token.is_quote();
        let run;
        (run, rest) = rest.split_at(1 + tail.iter().take_while(is_in_run).count());
        match is_escape.then(|| decode_run(run)).flatten() {
            Some(tokens) => decoded.extend(tokens),
            None => decoded.extend(run),
        }
    }
    phrase.has_letters = decoded.iter().any(Token::is_letter);
    phrase.tokens = decoded;
}

/// Returns `None` for other uses of a backslash, as in `C:\users`, and for characters that would change how
/// the phrase is split.
fn decode_run(run: &[Token]) -> Option<Vec<Token>> {
    let source = text(run);
    let symbols: String =
        serde_json::from_str(&format!("\"{}\"", source.trim_start_matches([' ', ',']))).ok()?;
    let (mut tokens, mut gap) = (Vec::<Token>::new(), run[0].gap);
    for symbol in symbols.chars().filter(|symbol| !matches!(symbol, '\u{fe0e}' | '\u{fe0f}')) {
        let token = Token::of_symbol(symbol, std::mem::take(&mut gap));
        if symbol.is_control() || symbol.is_whitespace() || token.kind == TokenKind::Quote {
            return None;
        } else if let Some(digit) = symbol.to_digit(10) {
            let mut number =
                tokens.pop_if(|last| last.is_number()).unwrap_or(Token { gap: token.gap, ..Token::NOTHING });
            tokens.extend(number.push_digit(digit as u8));
            tokens.push(number);
        } else {
            tokens.push(token);
        }
    }
    Some(tokens)
}
