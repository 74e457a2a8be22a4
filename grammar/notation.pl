:- module(notation,
          [ category_text/2,    % +Category, -Text
            form_text/2,        % +LogicalForm, -Text
            function_text/2,    % ?Function, ?Text
            rule_symbol/2       % ?Rule, ?Symbol
          ]).

/** <module> Categories and logical forms as the papers print them

    G^D/C^{D|T}        [<0,0>, leftonto(leftonto(<0,0>))]
*/

:- use_module(pitch).
:- use_module(combinators).

%!  rule_symbol(?Rule, ?Symbol) is nondet.
%
%   A rule with no symbol is shown by its name.

rule_symbol(forward_application,   ">").
rule_symbol(backward_application,  "<").
rule_symbol(forward_composition,   ">B").
rule_symbol(backward_composition,  "<B").
rule_symbol(development,           "dev").
rule_symbol(coordination,          "&").

%!  function_text(?Function, ?Text) is nondet.

function_text(t, "T").
function_text(d, "D").
function_text(s, "S").

%!  category_text(+Category, -Text) is det.

category_text(Category, Text) :-
    once(phrase(category(Category), Parts)),
    atomics_to_string(Parts, Text).

category(A - A)    --> category(A).
category(A - Z)    --> category(A), ["-"], category(Z).
category(A / B)    --> category(A), ["/"], category(B).
category(Z \ B)    --> category(Z), ["\\"], category(B).
category(onto(B))  --> category(B).
category(R^Fs)     --> root(R), ["^"], functions(Fs).

root(Root) -->
    { nth0(Root, ["C", "Db", "D", "Eb", "E", "F", "F#", "G", "Ab", "A", "Bb", "B"], Name) },
    [Name].

functions([F])  --> functions(F).
functions(F)    --> { function_text(F, Text) }, [Text].
functions(Fs)   --> ["{"], separated(Fs, functions, "|"), ["}"].

%!  form_text(+LogicalForm, -Text) is det.
%
%   No function mentions another's variable, so each is printed as x.

form_text(Form, Text) :-
    once(phrase(form(Form), Parts)),
    atomics_to_string(Parts, Text).

form(X)             --> { var(X) }, !, ["x"].
form([X|Xs])        --> !, ["["], separated([X|Xs], form, ", "), ["]"].
form(at(_, X))      --> !, form(X).
form(point(R))      --> !, { in_block(R, (X, Y)) }, ["<", X, ",", Y, ">"].
form(start(_))      --> !, ["start"].
form(implied(R))    --> !, ["implied("], form(point(R)), [")"].
form(lambda(_, X))  --> !, ["\u03BBx."], form(X).
form(and(Fs))       --> !, separated(Fs, form, " \u2227 ").
form(F@X)           --> !, ["("], form(F), [")("], form(X), [")"].
form(Tension)       --> { Tension =.. [Predicate, X] }, [Predicate, "("], form(X), [")"].

separated([X], Item, _)               --> !, call(Item, X).
separated([X|Xs], Item, Separator)    --> call(Item, X), [Separator], separated(Xs, Item, Separator).
